prelude_sources += files(
  'clpq.pl',
  'clpqr.pl',
  'clpr.pl',
  'constraints.pl',
  'optimum.pl',
  'polynomials.pl',
  'projection.pl',
  'rows.pl',
  'simplex.pl',
  'tableau.pl',
)
