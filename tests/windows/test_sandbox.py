"""--sandbox, with the many names that Windows has for a file."""

from wine_support import DRIVES, WindowsTest, quoted


class Sandbox(WindowsTest):
    def setUp(self):
        super().setUp()
        self.save("class/ann/prog.pl", "")
        self.save("class/ann/data.txt", "mine")
        self.save("class/anna/data.txt", "hers")
        self.save("secret.txt", "secret")

    def assert_reading(self, names, expected, program=r"class\ann\prog.pl"):
        goals = {f"read_file_to_string({quoted(name)}, X, [])": expected for name in names}
        self.assert_values(goals, "--sandbox", program)

    def share(self, name):
        """Wine takes a share from a link in this folder, and calls no server."""
        link = DRIVES / "unc" / name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(self.folder)
        self.addCleanup(link.unlink)

    def test_a_file_inside_is_read_by_each_of_its_names(self):
        self.assert_reading([r"class\ann\data.txt", "class/ann/DATA.TXT", r"class\ann\data.txt. ",
                             r"class\anna\..\ann\data.txt", f"{self.here}/class/ann/data.txt",
                             "z:class/ann/data.txt"], "mine")

    def test_a_missing_file_inside_is_just_missing(self):
        self.assert_reading([r"class\ann\no\such"], "existence_error")

    def test_a_file_outside_is_refused_whether_it_exists_or_not(self):
        native = self.here.replace("/", "\\")
        self.assert_reading([r"class\ann\..\..\secret.txt", r"class\ann\no\..\..\..\secret.txt",
                             r"class\anna\data.txt", r"CLASS\ANNA\data.txt", "SECRET.TXT",
                             "z:secret.txt", rf"{native}\secret.txt", rf"\\?\{native}\secret.txt",
                             rf"\\.\{native}\secret.txt", rf"\??\{native}\secret.txt",
                             rf"\\?\{native}\class\ann\..\..\secret.txt",
                             r"C:\windows\win.ini", r"C:\missing", r"Q:\missing", "missing"],
                            "permission_error")

    def test_a_missing_file_in_the_root_is_not_judged_by_the_working_folder(self):
        self.save("top.pl", "")
        self.assert_reading([r"Z:\missing", r"\missing"], "permission_error", "top.pl")

    def test_devices_and_hidden_streams_are_refused_inside_too(self):
        names = ["NUL", "con", "aux.txt", "COM1", "CONIN$", "data.txt:hidden", "data.txt::$DATA"]
        self.assert_reading([rf"class\ann\{name}" for name in names] + ["/dev/null"],
                            "permission_error")

    def test_a_link_that_leads_out_is_refused(self):
        (self.folder / "class/ann/link").symlink_to(self.folder / "secret.txt")
        self.assert_reading([r"class\ann\link"], "permission_error")

    def test_a_server_that_holds_no_named_file_is_refused(self):
        self.share("school/homes")
        name = r"\\school\homes\class\ann\data.txt"
        self.assert_values({f"read_file_to_string({quoted(name)}, X, [])": "mine"})
        self.assert_reading([name], "permission_error")

    def test_nothing_is_written(self):
        self.assert_values({r"open('class\\ann\\new', write, X)": "permission_error",
                            r"delete_file('class\\ann\\data.txt')": "permission_error",
                            "getenv('TEMP', X)": "false"}, "--sandbox", r"class\ann\prog.pl")
