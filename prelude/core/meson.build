prelude_sources += files(
  'conjunctions.pl',
  'control.pl',
)
