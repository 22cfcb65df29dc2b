prelude_sources += files('file_tools.pl', 'settings.pl')
