"""Paths, names and line ends on Windows."""

import os

from wine_support import WindowsTest, quoted


class Paths(WindowsTest):
    def test_a_path_is_taken_apart_at_either_slash_and_keeps_its_drive(self):
        self.assert_values({
            r"file_base_name('C:\\Users\\ann\\a.pl', X)": "a.pl",
            r"file_base_name('C:a.pl', X)": "a.pl",
            r"file_directory_name('C:\\Users\\ann\\a.pl', X)": "C:/Users/ann",
            r"file_directory_name('C:\\a.pl', X)": "C:/",
            r"file_directory_name('C:/', X)": "C:/",
            r"file_directory_name('a.pl', X)": ".",
            r"file_directory_name('\\\\server\\share\\a.pl', X)": "//server/share/",
            r"file_name_extension(X, _, 'v1.2\\notes')": r"v1.2\notes",
            r"directory_file_path(folder, 'D:\\a.pl', X)": r"D:\a.pl",
            r"directory_file_path('C:\\', 'a.pl', X)": r"C:\a.pl",
            r"include(is_absolute_file_name, ['C:/a', '\\a', 'a/b', a], X)": r"[C:/a,\a]",
            r"prolog_to_os_filename('C:/a/b', X)": r"C:\a\b",
            r"prolog_to_os_filename(X, 'C:\\a\\b')": "C:/a/b",
        })

    def test_an_absolute_name_has_a_capital_drive_and_forward_slashes(self):
        self.assert_values({
            r"absolute_file_name('c:\\a\\..\\b\\.\\c', X)": "C:/b/c",
            r"absolute_file_name('c:/..', X)": "C:/",
            r"absolute_file_name('\\a', X)": "Z:/a",
            r"absolute_file_name('a\\b', X)": f"{self.here}/a/b",
            r"absolute_file_name('z:a', X)": f"{self.here}/a",
            "working_directory(X, X)": f"{self.here}/",
            "cd('c:/windows'), absolute_file_name(x, X)": "C:/windows/x",
        })

    def test_a_file_is_loaded_by_any_form_of_its_name_and_finds_its_neighbours(self):
        self.save("course/main.pl", r":- include('parts\\fact').")
        self.save("course/parts/fact.pl", "fact(1).")
        whole = f"{self.here}/course/main.pl"
        for name in [r"course\main.pl", whole, whole.replace("/", "\\"),
                     "\\\\?\\" + whole.replace("/", "\\")]:
            with self.subTest(name):
                self.assertEqual(self.printed("fact(X), write(X)", name), "1")

    def test_a_name_in_another_case_is_the_same_file(self):
        self.save("Facts.pl", ":- multifile fact/1.\nfact(1).")
        goal = "consult('FACTS.PL'), consult(facts), findall(Y, fact(Y), X)"
        self.assertEqual(self.values(goal), ["[1]"])

    def test_a_message_names_a_file_from_the_working_folder(self):
        self.save("course/bad.pl", "p :- .\n")
        _, messages = self.hornlet("--check", r"course\bad.pl", status=1)
        self.assertRegex(messages, r"^course/bad\.pl:1:")

    def test_a_path_may_be_longer_than_260_characters(self):
        folder = "\\".join(["a" * 100] * 4)
        file = quoted(folder + r"\f.pl")
        goal = (f"make_directory_path({quoted(folder)}), tell({file}), write('f(7).'), told,"
                f" consult({file}), f(X), delete_file({file})")
        self.assertEqual(self.values(goal), ["7"])

    def test_wildcards_follow_a_drive_and_backslashes(self):
        self.save("in/a.pl", "")
        self.save("in/b.txt", "")
        pattern = quoted(self.here.replace("/", "\\") + r"\in\*.pl")
        self.assertEqual(self.values(f"expand_file_name({pattern}, [X])"), [f"{self.here}/in/a.pl"])

    def test_folders_on_the_command_line_have_semicolons_between_them(self):
        self.save("lib/a.pl", "fact(1).")
        self.assertEqual(self.printed("consult(my(a)), fact(X), write(X)",
                                      "-p", f"my=C:\\;{self.here}/lib"), "1")

    def test_the_flags_name_the_system(self):
        self.assert_values({"current_prolog_flag(windows, X)": "true",
                            "current_prolog_flag(unix, X)": "false"})


class Unicode(WindowsTest):
    NAME = "Łódź 東京 😀"

    def test_arguments_and_variables_keep_every_character(self):
        self.set_variables(PLACE=self.NAME)
        self.save(f"{self.NAME}/é.pl", "")
        goal = "current_prolog_flag(argv, A), last(A, L), getenv('PLACE', V), write(L), write(V)"
        self.assertEqual(self.printed(goal, f"{self.NAME}\\é.pl", "--", 'a "λ" \\'),
                         f'a "λ" \\{self.NAME}')

    def test_files_are_made_listed_renamed_and_deleted(self):
        goal = (f"make_directory('{self.NAME}'), cd('{self.NAME}'), tell('α'), write(x), told,"
                " copy_file('α', 'β'), copy_file('α', 'γ'), rename_file('α', 'β'),"
                " delete_file('γ'), directory_files('.', L), msort(L, X)")
        self.assertEqual(self.values(goal), ["[.,..,β]"])
        self.assertEqual(os.listdir(self.folder / self.NAME), ["β"])


class Contents(WindowsTest):
    BYTES = b"a\r\nb\x1a\nc"

    def test_text_is_read_without_its_returns_and_past_a_control_z(self):
        (self.folder / "f").write_bytes(self.BYTES)
        self.assertEqual(self.values("read_file_to_codes(f, X, [])"), ["[97,10,98,26,10,99]"])
        self.assertEqual(self.printed("read_term(T, []), get_char(C), get_char(D), writeq(T-C-D)",
                                      stdin="t.\r\n\r\n"), r"t-'\n'-'\n'")

    def test_bytes_are_read_and_written_as_they_are(self):
        (self.folder / "f").write_bytes(self.BYTES)
        self.assert_values({"read_file_to_codes(f, X, [type(binary)])": "[97,13,10,98,26,10,99]",
                            "copy_file(f, g), size_file(g, X)": "7"})
        self.assertEqual((self.folder / "g").read_bytes(), self.BYTES)

    def test_writing_empties_a_file_and_appending_follows_another_writer(self):
        self.save("f", "a long line that must go")
        self.printed("open(f, write, W), write(W, a), close(W), open(f, append, A),"
                     " open(f, append, B), write(B, b), close(B), nl(A), close(A)")
        self.assertEqual((self.folder / "f").read_bytes(), b"ab\n")

    def test_a_position_may_be_past_four_gigabytes(self):
        with open(self.folder / "f", "wb") as file:
            file.seek(5 << 30)
            file.write(b"x")
        goal = f"open(f, read, S), seek(S, {5 << 30}, bof, _), get_char(S, X)"
        self.assertEqual(self.values(goal), ["x"])

    def test_the_null_device_has_both_names_and_errors_have_their_kinds(self):
        self.assert_values({
            "tell('NUL'), write(lost), told, X = done": "done",
            "open('/dev/null', read, S), get_char(S, X)": "end_of_file",
            "exists_file('NUL')": "false",
            "open('no/f', write, X)": "existence_error",
            "open('Q:/f', read, X)": "existence_error",
            "open('', read, X)": "existence_error",
            "make_directory(d), tell('d/f'), told, delete_directory(d)": "permission_error",
        })

    def test_a_temporary_file_is_in_the_folder_of_temp(self):
        goal = ("tmp_file_stream(text, F, S), close(S), delete_file(F), file_directory_name(F, D),"
                " getenv('TEMP', T), same_file(D, T), X = yes")
        self.assertEqual(self.values(goal), ["yes"])

    def test_edit_gives_the_editor_a_name_that_the_shell_leaves_alone(self):
        name = "a & b é.pl"
        self.save(name, "old.")
        self.save("my editor.pl", ":- initialization(main, main).\n"
                  "main([File]) :- tell(File), write('new.'), told.\n")
        self.set_variables(EDITOR=f'"Z:{os.environ["HORNLET_EXE"]}" "my editor.pl" --')
        self.hornlet("-g", f"edit(file('{name}'))", "-t", "halt")
        self.assertEqual((self.folder / name).read_text(), "new.")
        _, messages = self.hornlet("-g", "edit(file('%OS%'))", "-t", "halt", status=2)
        self.assertIn("nothing was reloaded", messages)
