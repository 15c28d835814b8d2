"""What has been found wrong with one sheet."""

from games.log.sheet import Sheet
from games.problems import InputError, Problem, has_more


class SheetProblems:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.found: list[Problem] = []

    def add(self, line: int, column: str | None, message: str) -> None:
        """Raises ``InputError`` once there are too many to list."""
        problem = Problem(self._sheet.line_in_file(line), self._sheet.as_written(column), message)
        if problem not in self.found:  # one row of an export may give several of ours
            self.found.append(problem)
        if has_more(self.found):
            raise InputError([])  # it only stops the reading, which then raises all that were found
