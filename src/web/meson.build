# hornlet.html, which `.ci/release web` builds with the cross file .ci/wasm.ini.

# All the addresses that the engine may have. Only the pages that it touches take memory.
megabytes = 768

# The module stands alone, with none of Emscripten's JavaScript. What is left undefined is imported.
engine = executable('engine', 'engine/exports.c', '../platform/wasm.c', api_sources, prelude_image,
  name_suffix: 'wasm',
  c_args: '-DHORNLET_WASM_MEGABYTES=@0@'.format(megabytes),
  dependencies: core_dependency,
  link_args: [
    '--no-entry', '-sSTANDALONE_WASM', '-sERROR_ON_UNDEFINED_SYMBOLS=0', '-sWARN_ON_UNDEFINED_SYMBOLS=0',
    '-sALLOW_MEMORY_GROWTH', '-sINITIAL_MEMORY=12MB', '-sTOTAL_STACK=8MB',
    '-sMAXIMUM_MEMORY=@0@MB'.format(megabytes),
  ],
)

# Always run, since only the script knows which files it reads. It takes about as long as tsc.
custom_target('hornlet.html',
  input: engine,
  output: 'hornlet.html',
  command: [find_program('node'), files('assemble.mjs'), '@INPUT@', '@OUTPUT@', '@OUTDIR@/modules'],
  build_always_stale: true,
  build_by_default: true,
)
