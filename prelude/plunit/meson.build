prelude_sources += files(
  'assertions.pl',
  'command.pl',
  'forbidden.pl',
  'formats.pl',
  'guard.pl',
  'ledger.pl',
  'plunit.pl',
  'report.pl',
  'runner.pl',
  'settings.pl',
)
