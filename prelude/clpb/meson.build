prelude_sources += files(
  'clpb.pl', # First, for its operators.

  'consequences.pl',
  'diagrams.pl',
  'formulas.pl',
  'residuals.pl',
  'search.pl',
  'stores.pl',
)
