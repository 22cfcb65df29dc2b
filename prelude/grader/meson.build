prelude_sources += files(
  'explanations.pl',
  'own_files.pl',
  'student_calls.pl',
)
