# A file that exports operators comes before any that uses them.
prelude_sources = []
subdir('system')
subdir('loader')
subdir('messages')
subdir('toplevel')
subdir('library')
subdir('tools')

# Last, so that no other file is read with its operators.
prelude_sources += files('library/clpfd.pl')
subdir('clpfd')

prelude_image = custom_target('prelude_image.c',
  input: prelude_sources,
  output: 'prelude_image.c',
  command: [build_image, '@OUTPUT@', '@INPUT@'],
)
