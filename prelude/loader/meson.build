prelude_sources += files(
  'conditions.pl',
  'libraries.pl',
  'load_commands.pl',
  'loader.pl',
  'loader_state.pl',
  'matching_rules.pl',
  'modules.pl',
  'source_files.pl',
)
