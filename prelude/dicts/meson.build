prelude_sources += files(
  'dict_access.pl',
)
