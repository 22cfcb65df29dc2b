prelude_sources += files(
  'page_events.pl',
  'page_jobs.pl',
  'page_steps.pl',
  'page_views.pl',
)
