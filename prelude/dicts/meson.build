prelude_sources += files(
  'dict_access.pl',
  'dict_functions.pl',
  'dict_options.pl',
  'dicts.pl',
)
