# What is installed beside the program. It needs none of this to run.
data = get_option('datadir')

custom_target('hornlet.1',
  input: 'hornlet.1.in',
  output: 'hornlet.1',
  command: [find_program('make-man-page'), native_hornlet, get_option('prefix') / data],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)

install_data('completion.bash',
  rename: 'hornlet',
  install_dir: data / 'bash-completion/completions',
)

install_subdir(meson.project_source_root() / 'programs', install_dir: data / 'hornlet')

install_data('../README.md', '../LICENSE', install_dir: data / 'doc/hornlet')
install_subdir(meson.current_source_dir(),
  exclude_files: [
    'completion.bash', 'hornlet.1.in', 'make-man-page', 'make-reference', 'make-unicode-tables',
    'meson.build',
  ],
  install_dir: data / 'doc/hornlet',
)
