prelude_sources += files(
  'allowance.pl',
  'attempts.pl',
  'children.pl',
  'explanations.pl',
  'marking.pl',
  'own_files.pl',
  'student_calls.pl',
  'submission.pl',
  'test_file.pl',
  'test_reach.pl',
  'test_scope.pl',
  'verdicts.pl',
)
