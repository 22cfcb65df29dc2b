prelude_sources += files(
  'compiler.pl',
  'declarations.pl',
  'loading.pl',
  'occurrences.pl',
  'patterns.pl',
  'rules.pl',
  'runtime.pl',
  'store.pl',
  'tracer.pl',
  'types.pl',

  'chr.pl', # Last, so that no other file is read with its operators.
)
