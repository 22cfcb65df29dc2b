# The layers, from the lowest up (see docs/architecture.md). bootstrap.pl loads all the others.
prelude_sources = files('system/bootstrap.pl')
subdir('core')
subdir('system') # Before basics, whose directives it runs.
subdir('basics')
subdir('dicts')
subdir('library')
subdir('messages')
subdir('loader')
subdir('plunit')
subdir('tools')
subdir('utilities')
subdir('grader')
subdir('toplevel')
if is_web
  subdir('page')
endif

# The solvers come last, so that no other file is read with their operators.
subdir('clpq')
subdir('clpfd')
subdir('clpb')
subdir('chr') # Its operators would get in the way of any other.

prelude_image = custom_target('prelude_image.c',
  input: prelude_sources,
  output: 'prelude_image.c',
  command: [build_image, '@OUTPUT@', '@INPUT@'],
)
