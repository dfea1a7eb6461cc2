"""What the doctor prints."""


class Report:
    def __init__(self) -> None:
        self.failures = 0

    def ok(self, finding: str) -> None:
        print(f"ok    {finding}")

    def note(self, finding: str) -> None:
        """For what a host may have chosen."""
        print(f"note  {finding}")

    def fail(self, finding: str, remedy: str = "") -> None:
        self.failures += 1
        print("\n      ".join([f"FAIL  {finding}", *remedy.splitlines()]))
