prelude_sources += files(
  'clpfd.pl', # First, for its operators.

  'backlog.pl',
  'bits.pl',
  'combinations.pl',
  'cumulative.pl',
  'derived.pl',
  'distinct.pl',
  'domain.pl',
  'functions.pl',
  'globals.pl',
  'inlining.pl',
  'linear.pl',
  'logic.pl',
  'residuals.pl',
  'search.pl',
  'store.pl',
)
