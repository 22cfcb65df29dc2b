# Two more forms of hornlet.exe. What their own source defines is not taken from the libraries.
variants = {
  'translating_hornlet': ['../../src/code/block.c', '-DHORNLET_TRANSLATE_ALWAYS'],
  'cramped_hornlet': ['small_page_file.c', []],
}
test_programs = []
foreach name, parts : variants
  test_programs += executable(name, parts[0],
    c_args: parts[1],
    objects: hornlet.extract_all_objects(recursive: false),
    link_args: command_link_arguments,
    dependencies: api_dependency,
    build_by_default: false,
  )
endforeach
alias_target('windows_tests', hornlet, test_programs)
