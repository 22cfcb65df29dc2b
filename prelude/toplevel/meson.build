prelude_sources += files(
  'answers.pl',
  'json_answers.pl',
  'main.pl',
  'options.pl',
  'prompt_completion.pl',
  'prompt_display.pl',
  'prompt_editor.pl',
  'prompt_history.pl',
  'prompt_keys.pl',
  'prompt_module.pl',
  'queries.pl',
  'toplevel.pl',
)
