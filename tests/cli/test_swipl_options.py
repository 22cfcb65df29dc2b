"""Command lines written for swipl, and whose argument --iso is."""

from support import CommandLineTest

SHOW = ':- initialization(main, main).\nmain(Words) :- writeq(Words-"a").\n'


class Options(CommandLineTest):
    def test_harmless_options_are_accepted(self):
        words = ("--no-tty --tty=false --nosignals --no-packs --no-threads "
                 "--nodebug --no-pce --debug_on_interrupt=false -F none "
                 "--table-space=2g --shared-table-space=1g --sigalert=0")
        self.assertEqual(self.quietly(*words.split(), "-e", "X = 1"),
                         "X = 1\n")

    def test_the_last_word_on_quiet_counts(self):
        for word, value in [("--quiet=true", "silent"),
                            ("--no-quiet", "normal")]:
            self.assertEqual(
                self.quietly("-q", word, "-e",
                             "current_prolog_flag(verbose, V)"),
                f"V = {value}\n")

    def test_what_cannot_be_honoured_is_refused_by_name(self):
        for words in ["--traditional", "-x state", "-F site", "--home=x",
                      "--pce", "--tty=maybe", "--no-tty=true", "-p lib"]:
            with self.subTest(words):
                messages = self.hornlet(*words.split(), status=2)[1]
                self.assertIn("`%s`" % words.split()[0].split("=")[0],
                              messages)
                self.assertNotIn("there is no option", messages)

    def test_p_adds_folders_in_order(self):
        self.save("a/sub/x.pl", "from(a).\n")
        self.save("b/sub/x.pl", "from(b).\n")
        self.save("main.pl",
                  "file_search_path(own, here).\n:- consult(in(x)).\n")
        self.assertEqual(
            self.quietly("-p", "top=none:a:b", "-p", "in=top(sub)", "main.pl",
                         "-e", "from(X)"), "X = a\n")

    def test_iso_counts_only_as_an_option(self):
        self.save("script", "#!/usr/bin/env hornlet\n" + SHOW)
        self.save("prog.pl", SHOW)
        for words, output in [("script --iso", "['--iso']-\"a\""),
                              ("prog.pl x --iso", "[x,'--iso']-\"a\""),
                              ("prog.pl -- --iso", "['--iso']-\"a\""),
                              ("prog.pl --iso", "[]-[97]"),
                              ("--iso script -q", "['-q']-[97]")]:
            with self.subTest(words):
                self.assertEqual(self.quietly(*words.split()), output)
