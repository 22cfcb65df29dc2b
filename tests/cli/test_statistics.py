"""What a program prints about its own costs."""

from support import CommandLineTest


class Statistics(CommandLineTest):
    def test_the_figures_go_to_standard_error(self):
        output, figures = self.hornlet("--stack-limit=2m", "-g", "statistics", "-t", "halt")
        self.assertEqual(output, "")
        self.assertRegex(figures, r"^% \d+\.\d{3} seconds of CPU time for [\d,]+ inferences\n")
        self.assertIn("of at most 2,097,152\n", figures)
