project('hornlet', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.56',
  default_options: ['c_std=c11', 'warning_level=2', 'optimization=2', 'debug=false', 'b_ndebug=true',
                    'b_staticpic=false'],
)

compiler = meson.get_compiler('c')

# Dates after 2038, where glibc has 32 bits. Meson itself asks for 64-bit file offsets.
add_project_arguments('-D_TIME_BITS=64', language: 'c')

subdir('src')
subdir('prelude')

command_sources = [files('src/cli/main.c'), prelude_image]
hornlet = executable('hornlet', command_sources, dependencies: core_dependency, install: true)

# The man page is made from what the command prints, so the build must be able to run one.
native_hornlet = hornlet
if meson.is_cross_build()
  native_hornlet = executable('native_hornlet', command_sources,
    dependencies: native_core_dependency,
    native: true,
  )
endif

subdir('docs')
subdir('tests')
