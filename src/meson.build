# The layers, lowest first. Each includes only those before it.
core_sources = files(
  iso_c ? 'platform/iso.c' : 'platform/posix.c',
  'term/atoms.c',
  'term/copy.c',
  'term/errors.c',
  'term/heap.c',
  'term/memory.c',
  'term/text.c',
  'term/unify.c',
  'term/walk.c',
  'number/evaluate.c',
  'number/float_text.c',
  'number/functions.c',
  'number/integer.c',
  'number/integer_text.c',
  'number/natural.c',
  'stream/input.c',
  'stream/output.c',
  'stream/table.c',
  'syntax/characters.c',
  'syntax/cycles.c',
  'syntax/lexer.c',
  'syntax/reader.c',
  'syntax/syntax.c',
  'syntax/writer.c',
  'code/allocate.c',
  'code/assembler.c',
  'code/block.c',
  'code/body.c',
  'code/clause.c',
  'code/compile.c',
  'code/disassemble.c',
  'code/image_load.c',
  'code/image_save.c',
  'code/index.c',
  'code/liveness.c',
  'code/lower_clause.c',
  'code/lower_goal.c',
  'code/lower_term.c',
  'code/program.c',
  'machine/attention.c',
  'machine/budget.c',
  'machine/collector.c',
  'machine/exception.c',
  'machine/machine.c',
  'machine/operands.c',
  'machine/search.c',
  'machine/solutions.c',
  'machine/stack.c',
  'machine/sweep.c',
  'builtin/arithmetic.c',
  'builtin/builtin.c',
  'builtin/character_io.c',
  'builtin/compare.c',
  'builtin/concat.c',
  'builtin/control.c',
  'builtin/conversions.c',
  'builtin/database.c',
  'builtin/engine.c',
  'builtin/files.c',
  'builtin/format.c',
  'builtin/globals.c',
  'builtin/lists.c',
  'builtin/operators.c',
  'builtin/predicates.c',
  'builtin/process.c',
  'builtin/read.c',
  'builtin/sort.c',
  'builtin/streams.c',
  'builtin/subtext.c',
  'builtin/terms.c',
  'builtin/text.c',
  'builtin/types.c',
  'builtin/write.c',
)

headers = include_directories('.')

# gcc would otherwise merge the jumps that end the instructions, which the processor predicts
# better apart, and turn short loops into calls.
emulator = static_library('emulator', 'machine/emulator.c', 'machine/call.c',
  c_args: compiler.get_supported_arguments(
    '-fno-gcse', '-fno-crossjumping', '-fno-tree-vectorize', '-fno-tree-loop-distribute-patterns',
    '-fcf-protection=none',
  ),
  include_directories: headers,
)

core = static_library('core', core_sources,
  objects: emulator.extract_all_objects(recursive: false),
  include_directories: headers,
)

# Never linked: it gives clang-tidy a command for the platform layer that this build leaves out.
static_library('fallback', 'platform/iso.c', include_directories: headers, build_by_default: false)

core_dependency = declare_dependency(
  link_with: core,
  include_directories: headers,
  dependencies: compiler.find_library('m', required: false),
)

build_image = executable('build_image', 'cli/build_image.c', dependencies: core_dependency)
