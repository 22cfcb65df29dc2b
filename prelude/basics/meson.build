prelude_sources += files(
  'apply.pl',
  'error.pl',
  'lists.pl',
  'option.pl',
  'ordsets.pl',
  'pairs.pl',
)
