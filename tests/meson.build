# tests/windows/run does the testing there.
if host_machine.system() == 'windows'
  subdir('windows')
  subdir_done()
endif

# What stress/failing_allocator.c stands in for.
wrapping = ['-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc',
            '-Wl,--wrap=platform_reserve,--wrap=platform_reserve_for_code']

# Only fuzz/run builds these, with clang.
foreach name : ['target', 'reader', 'library']
  can_fail = name == 'library'
  executable('fuzz_' + name, 'fuzz' / name + '.c', can_fail ? 'stress/failing_allocator.c' : [],
    dependencies: api_dependency,
    link_args: ['-fsanitize=fuzzer', can_fail ? wrapping : []],
    build_by_default: false,
  )
endforeach

# The image as the other machine of a cross build would write it. It must be the very same.
if meson.is_cross_build() and meson.can_run_host_binaries()
  host_build_image = executable('host_build_image', build_image_sources,
    dependencies: core_dependency,
    build_by_default: false,
  )
  host_image = custom_target('host_image.c',
    input: prelude_sources,
    output: 'host_image.c',
    command: [host_build_image, '@OUTPUT@', '@INPUT@'],
  )
  test('both_machines_write_the_same_image', find_program('cmp'),
    args: [prelude_image, host_image],
    suite: 'build',
  )
endif

# Each file of tests is one test of `meson test`, in the suite that its folder names. A new file is
# found when the build is next configured, which tests/run does.
fs = import('fs')
files_in = {}
foreach folder, pattern : {'unit': 'test_*.c', 'prolog': '*.plt', 'cli': 'test_*.py'}
  found = run_command('sh', '-c', 'cd "$0" && ls @0@/@1@'.format(folder, pattern),
                      meson.current_source_dir(), check: true)
  files_in += {folder: found.stdout().split()}
endforeach

patience = 300 # Seconds: a guard against hangs, wide enough for the sanitizers.
root = meson.project_source_root()

# A suite that cannot run says so, and counts as skipped.
shell = find_program('sh')
skip = ['-c', 'exit 77']

foreach source : files_in['prolog']
  test(fs.stem(source), hornlet,
    args: ['-q', '-g', 'run_tests', '-t', 'halt', 'tests' / source],
    workdir: root,
    suite: 'prolog',
    timeout: patience,
  )
endforeach

# What tests/run builds beside hornlet, as the target `unit_tests`.
test_programs = []

# The same program, but cli/test_allocation.py can make its requests for memory fail.
if compiler.has_link_argument('-Wl,--wrap=platform_reserve')
  test_programs += executable('failing_hornlet', 'stress/failing_allocator.c',
    objects: hornlet.extract_all_objects(recursive: false),
    link_args: wrapping,
    dependencies: api_dependency,
    build_by_default: false,
  )
endif

# The same again, but cli/test_native.py can refuse it executable memory.
if has_native_code and compiler.has_link_argument('-Wl,--wrap=mprotect')
  test_programs += executable('refused_hornlet', 'stress/refusing_system.c',
    objects: hornlet.extract_all_objects(recursive: false),
    link_args: '-Wl,--wrap=mprotect',
    dependencies: api_dependency,
    build_by_default: false,
  )
endif

python = find_program('python3', required: false)
if not python.found()
  test('needs Python 3', shell, args: skip, suite: 'cli')
elif meson.is_cross_build() and meson.get_external_property('needs_exe_wrapper', true)
  test('needs a hornlet that runs on this machine', shell, args: skip, suite: 'cli')
else
  foreach source : files_in['cli']
    test(fs.stem(source), python,
      args: ['-B', '-m', 'unittest', 'discover', '-s', 'tests/cli', '-p', fs.name(source)],
      env: {'HORNLET': hornlet.full_path()},
      depends: [hornlet, test_programs],
      workdir: root,
      suite: 'cli',
      timeout: patience,
    )
  endforeach
endif

check = dependency('check', required: false)
if not check.found()
  test('needs Check', shell, args: skip, suite: 'unit')
elif not has_library
  test('needs libhornlet.a', shell, args: skip, suite: 'unit')
else
  harness = static_library('harness', 'unit/harness.c',
    dependencies: check,
    build_by_default: false,
  )
  client = declare_dependency(
    sources: 'unit/client.c',
    dependencies: [library_dependency, dependency('threads')],
  )
  # These look behind hornlet.h. The encodings are the same on any machine, in any build.
  insiders = {
    'test_internals': core_dependency,
    'test_encodings': declare_dependency(
      sources: files('../src/native/output.c', '../src/native/x86_64.c'),
      dependencies: core_dependency,
    ),
  }
  foreach source : files_in['unit']
    test_programs += executable(fs.stem(source), source,
      link_whole: harness,
      dependencies: [insiders.get(fs.stem(source), client), check],
      build_by_default: false,
    )
    test(fs.stem(source), test_programs[-1], workdir: root, suite: 'unit', timeout: patience)
  endforeach
endif
alias_target('unit_tests', hornlet, test_programs)
