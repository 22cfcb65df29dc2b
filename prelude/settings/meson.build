prelude_sources += files('settings.pl')
