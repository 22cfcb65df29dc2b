api_sources = files('engines.c', 'handles.c', 'predicates.c', 'queries.c', 'terms.c')
if is_web
  subdir_done()
endif

api = static_library('api', api_sources, has_native_code ? native_code_sources : [], prelude_image,
  c_args: has_native_code ? '-DHORNLET_NATIVE_CODE' : [],
  include_directories: headers,
)
api_dependency = declare_dependency(link_with: api, dependencies: core_dependency)

# libhornlet.a is one object, in which every name that hornlet.h lacks has been made local. That
# takes objcopy, GNU ld and ELF. Without them, only the command is built.
objcopy = find_program('objcopy', required: false)
has_library = (objcopy.found() and host_machine.system() != 'windows'
               and compiler.has_link_argument('-Wl,--force-group-allocation'))
if not has_library
  subdir_done()
endif

whole = custom_target('whole.o',
  input: [api, core],
  output: 'whole.o',
  command: [compiler.cmd_array(), '-r', '-nostdlib', '-o', '@OUTPUT@',
            '-Wl,--force-group-allocation,--whole-archive', '@INPUT@', '-Wl,--no-whole-archive'],
)
sealed = custom_target('hornlet.o',
  input: whole,
  output: 'hornlet.o',
  command: [objcopy, '--wildcard', '--keep-global-symbol=hornlet_*', '@INPUT@', '@OUTPUT@'],
)
library = static_library('hornlet', sealed, link_language: 'c', install: true)

# What a client sees: this header alone, and that archive.
library_dependency = declare_dependency(
  link_with: library,
  include_directories: '.',
  dependencies: compiler.find_library('m', required: false),
)

install_headers('hornlet.h')
import('pkgconfig').generate(
  name: 'hornlet',
  description: 'A small Prolog to embed in a C program',
  libraries: ['-L${libdir}', '-lhornlet', '-lm'],
)
