project('hornlet', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 0.56',
  default_options: ['c_std=c11', 'warning_level=2', 'optimization=2', 'debug=false', 'b_ndebug=true',
                    'b_staticpic=false'],
)

compiler = meson.get_compiler('c')

# Dates after 2038, where glibc has 32 bits. Meson itself asks for 64-bit file offsets.
add_project_arguments('-D_TIME_BITS=64', language: 'c')

# clang would fuse a multiplication with an addition there, and floats would differ from elsewhere.
if host_machine.cpu_family() == 'aarch64'
  add_project_arguments(compiler.get_supported_arguments('-ffp-contract=off'), language: 'c')
endif

# Windows 10, with C99's printf, arguments in UTF-16, and as much C stack as Linux gives.
command_link_arguments = []
if host_machine.system() == 'windows'
  add_project_arguments('-D_WIN32_WINNT=0x0A00', '-D__USE_MINGW_ANSI_STDIO', language: 'c')
  command_link_arguments = ['-municode', '-static', '-Wl,--stack,8388608']
endif

# A build for WebAssembly makes the web page, and nothing else.
is_web = host_machine.cpu_family() == 'wasm32'

subdir('src')
subdir('prelude')

subdir('src/api')

if is_web
  subdir('src/web')
  subdir_done()
endif

hornlet = executable('hornlet', command_sources[-1],
  dependencies: api_dependency,
  link_args: command_link_arguments,
  install: true,
)

# The man page is made from what the command prints, so the build must be able to run one.
native_hornlet = hornlet
if meson.is_cross_build()
  native_hornlet = executable('native_hornlet', command_sources[0], api_sources, prelude_image,
    dependencies: native_core_dependency,
    native: true,
  )
endif

# Built only when asked for: CI tries the library with it, and clang-tidy needs its command.
if has_library
  executable('embed', 'programs/embed.c', dependencies: library_dependency, build_by_default: false)
endif

subdir('docs')
subdir('tests')
