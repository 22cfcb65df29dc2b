# The layers above platform/, lowest first. Each includes only those before it.
core_sources = files(
  'term/atoms.c',
  'term/copy.c',
  'term/errors.c',
  'term/fraction.c',
  'term/ground_store.c',
  'term/heap.c',
  'term/instances.c',
  'term/memory.c',
  'term/occurs.c',
  'term/order.c',
  'term/pair_table.c',
  'term/renaming.c',
  'term/slabs.c',
  'term/text.c',
  'term/text_buffer.c',
  'term/unify.c',
  'term/variants.c',
  'term/walk.c',
  'number/chance.c',
  'number/evaluate.c',
  'number/float_text.c',
  'number/functions.c',
  'number/integer.c',
  'number/integer_text.c',
  'number/natural.c',
  'number/rational.c',
  'stream/input.c',
  'stream/last_words.c',
  'stream/output.c',
  'stream/sandbox.c',
  'stream/stream.c',
  'stream/table.c',
  'stream/terminal.c',
  'syntax/characters.c',
  'syntax/cycles.c',
  'syntax/dict_syntax.c',
  'syntax/dots.c',
  'syntax/lexer.c',
  'syntax/literals.c',
  'syntax/parser.c',
  'syntax/reader.c',
  'syntax/scanning.c',
  'syntax/syntax.c',
  'syntax/writer.c',
  'code/allocate.c',
  'code/assembler.c',
  'code/block.c',
  'code/body.c',
  'code/candidate.c',
  'code/chain.c',
  'code/clause.c',
  'code/compile.c',
  'code/cursor.c',
  'code/decoder.c',
  'code/definition.c',
  'code/disassemble.c',
  'code/image_load.c',
  'code/image_save.c',
  'code/index.c',
  'code/liveness.c',
  'code/lower.c',
  'code/lower_arithmetic.c',
  'code/lower_build.c',
  'code/lower_clause.c',
  'code/lower_control.c',
  'code/lower_goal.c',
  'code/lower_match.c',
  'code/moves.c',
  'code/paths.c',
  'code/program.c',
  'code/qualifier.c',
  'code/selection.c',
  'code/specialise.c',
  'code/steps.c',
  'machine/agenda.c',
  'machine/attention.c',
  'machine/backtrace.c',
  'machine/budget.c',
  'machine/builtin_call.c',
  'machine/cells.c',
  'machine/collector.c',
  'machine/continuations.c',
  'machine/exception.c',
  'machine/globals.c',
  'machine/heat.c',
  'machine/limit_report.c',
  'machine/limits.c',
  'machine/profile.c',
  'machine/machine.c',
  'machine/operands.c',
  'machine/query.c',
  'machine/search.c',
  'machine/shapes.c',
  'machine/solutions.c',
  'machine/stack.c',
  'machine/sweep.c',
  'machine/tables.c',
  'machine/conditions.c',
  'machine/well_founded.c',
  'machine/watches.c',
  'builtin/arithmetic.c',
  'builtin/attributes.c',
  'builtin/bad_input.c',
  'builtin/barriers.c',
  'builtin/builtin.c',
  'builtin/character_io.c',
  'builtin/characters.c',
  'builtin/children.c',
  'builtin/compare.c',
  'builtin/concat.c',
  'builtin/control.c',
  'builtin/conversions.c',
  'builtin/database.c',
  'builtin/dicts.c',
  'builtin/engine.c',
  'builtin/files.c',
  'builtin/format.c',
  'builtin/globals.c',
  'builtin/hashing.c',
  'builtin/limits.c',
  'builtin/lists.c',
  'builtin/odd_lines.c',
  'builtin/operators.c',
  'builtin/options.c',
  'builtin/predicates.c',
  'builtin/process.c',
  'builtin/profile.c',
  'builtin/ranks.c',
  'builtin/read.c',
  'builtin/sinks.c',
  'builtin/sort.c',
  'builtin/source.c',
  'builtin/stream_settings.c',
  'builtin/streams.c',
  'builtin/subtext.c',
  'builtin/tabling.c',
  'builtin/delays.c',
  'builtin/terms.c',
  'builtin/text.c',
  'builtin/trees.c',
  'builtin/types.c',
  'builtin/write.c',
)

windows_sources = files('platform/windows.c', 'platform/windows_memory.c', 'platform/windows_paths.c')
windows_process_sources = files('platform/process_children_windows.c', 'platform/process_windows.c',
                                'platform/process_windows_console.c')

headers = include_directories('.')
subdir('native')

# The build runs build_image, so a cross build compiles the core twice: first for the machine that
# builds ("native"), then for the one that hornlet will run on. Any other build compiles it once.
core_dependencies = []
command_sources = []
foreach is_native : meson.is_cross_build() ? [true, false] : [false]
  prefix = is_native ? 'native_' : ''
  core_compiler = meson.get_compiler('c', native: is_native)

  # -Dc_args=-DHORNLET_ISO_C asks for the switch emulator and the fallback platform layer.
  asks_for_iso_c = '-DHORNLET_ISO_C' in get_option('c_args') and not is_native
  is_windows = (is_native ? build_machine : host_machine).system() == 'windows'
  iso_c = asks_for_iso_c or not (is_windows or core_compiler.has_header('sys/mman.h'))
  mathematics = core_compiler.find_library('m', required: false)
  if is_windows
    mathematics = declare_dependency(link_with: custom_target('libwindows_math.a',
      input: 'platform/windows_math.def',
      output: 'libwindows_math.a',
      command: [find_program('dlltool'), '--input-def', '@INPUT@', '--output-lib', '@OUTPUT@'],
    ))
    platform_sources = windows_sources
    process_sources = windows_process_sources
  elif is_web and not is_native
    # web/meson.build adds platform/wasm.c, with the size of its memory.
    platform_sources = files('platform/absent.c')
    process_sources = []
  elif iso_c
    platform_sources = files('platform/absent.c', 'platform/iso.c', 'platform/names.c')
    process_sources = files('platform/process_children_iso.c', 'platform/process_iso.c')
  else
    platform_sources = files('platform/posix.c', 'platform/names.c')
    process_sources = files('platform/process_children_posix.c', 'platform/process_posix.c')
  endif

  # gcc would otherwise merge the jumps that end the instructions, which the processor predicts
  # better apart, and turn short loops into calls.
  tuning = core_compiler.get_id() == 'emscripten' ? [] : core_compiler.get_supported_arguments(
    '-fno-gcse', '-fno-crossjumping', '-fno-tree-vectorize',
    '-fno-tree-loop-distribute-patterns', '-fcf-protection=none',
  )
  emulator = static_library(prefix + 'emulator', 'machine/emulator.c', 'machine/call.c',
    c_args: tuning,
    include_directories: headers,
    native: is_native,
  )

  core = static_library(prefix + 'core', platform_sources, core_sources,
    objects: emulator.extract_all_objects(recursive: false),
    include_directories: headers,
    native: is_native,
  )

  command_sources += [files('cli/children.c', 'cli/main.c') + process_sources]

  core_dependencies += declare_dependency(
    link_with: core,
    include_directories: headers,
    dependencies: mathematics,
  )
endforeach
native_core_dependency = core_dependencies[0]
core_dependency = core_dependencies[-1]

# -Dc_args=-DHORNLET_NO_NATIVE leaves src/native out. It needs the emulator that is not ISO C.
has_native_code = ('-DHORNLET_NO_NATIVE' not in get_option('c_args') and not iso_c
                   and host_machine.cpu_family() == 'x86_64' and compiler.sizeof('void *') == 8)

# Never linked: it gives clang-tidy a command for the platform layer that this build leaves out.
static_library('fallback', 'platform/absent.c', 'platform/iso.c', 'platform/process_iso.c',
  'platform/process_children_iso.c',
  include_directories: headers,
  build_by_default: false,
)

build_image_sources = files('bootstrap/build_image.c')
build_image = executable('build_image', build_image_sources,
  dependencies: native_core_dependency,
  native: meson.is_cross_build(),
)
