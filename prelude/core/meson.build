prelude_sources += files(
  'conjunctions.pl',
  'control.pl',
  'continuations.pl',
)
