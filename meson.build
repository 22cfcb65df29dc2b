project('hornlet', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.56',
  default_options: ['c_std=c11', 'warning_level=2', 'optimization=2', 'debug=false', 'b_ndebug=true',
                    'b_staticpic=false'],
)

compiler = meson.get_compiler('c')

# -Dc_args=-DHORNLET_ISO_C asks for the switch emulator and the fallback platform layer.
iso_c = '-DHORNLET_ISO_C' in get_option('c_args') or not compiler.has_header('sys/mman.h')

# Dates after 2038, where glibc has 32 bits. Meson itself asks for 64-bit file offsets.
add_project_arguments('-D_TIME_BITS=64', language: 'c')

subdir('src')
subdir('prelude')

hornlet = executable('hornlet', 'src/cli/main.c', prelude_image,
  dependencies: core_dependency,
  install: true,
)

subdir('docs')
subdir('tests')
