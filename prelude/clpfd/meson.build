prelude_sources += files(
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
