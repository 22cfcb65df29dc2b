# Only fuzz/run builds this, with clang.
executable('fuzz_target', 'fuzz/target.c', prelude_image,
  dependencies: core_dependency,
  link_args: ['-fsanitize=fuzzer', '-Wl,--wrap=platform_sleep,--wrap=platform_set_timer'],
  build_by_default: false,
)

# Each unit/test_*.c is one Check program. Only the target `unit_tests` builds them, so that
# building hornlet needs no Check. A new file is found when the build is next configured, which
# tests/run does.
check = dependency('check', required: false)
if not check.found()
  subdir_done()
endif

harness = static_library('harness', 'unit/harness.c',
  dependencies: [core_dependency, check],
  build_by_default: false,
)

fs = import('fs')
unit_tests = []
foreach source : run_command('find', 'unit', '-name', 'test_*.c', check: true).stdout().split()
  unit_tests += executable(fs.stem(source), source,
    link_whole: harness,
    dependencies: [core_dependency, check],
    build_by_default: false,
  )
  test(fs.stem(source), unit_tests[-1], timeout: 300)
endforeach

# The same program, but cli/test_allocation.py can make its requests for memory fail.
wrapping = '-Wl,--wrap=malloc,--wrap=realloc,--wrap=platform_reserve'
if compiler.has_link_argument('-Wl,--wrap=platform_reserve')
  unit_tests += executable('failing_hornlet', 'stress/failing_allocator.c',
    objects: hornlet.extract_all_objects(recursive: false),
    link_args: wrapping,
    dependencies: core_dependency,
    build_by_default: false,
  )
endif
alias_target('unit_tests', harness, unit_tests)
