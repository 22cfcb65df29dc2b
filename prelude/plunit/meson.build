prelude_sources += files(
  'command.pl',
  'formats.pl',
  'guard.pl',
  'plunit.pl',
  'report.pl',
  'runner.pl',
)
