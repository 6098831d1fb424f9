"""A player with only switches, who watches for what is lit and presses."""

MOST_STEPS = 60


class SwitchUser:
    def __init__(self, window):
        self.window, self.scan = window, window.app.assist.switches.scan
        self.steps = 0

    def press(self):
        self.window.press("return")

    def move_on(self):
        self.steps += 1
        if self.window.devices.settings.switches == "step":
            self.window.press("space")
            return
        lit = self.scan.lit
        for _ in range(2):  # a first stop stays lit for twice as long
            if self.scan.lit == lit:
                self.window.wait(self.window.devices.settings.scan_s, self.window.devices.settings.scan_s)

    def reach(self, wanted):
        """Until the scan is on a stop that `wanted` is true of."""
        for _ in range(MOST_STEPS):
            if not any(map(wanted, self.scan.lit)):
                self.move_on()
            elif self.scan.stop:
                return
            else:
                self.press()
        raise AssertionError(f"not among {self.names}")

    def choose(self, *names):
        """Each is a stop's name, or failing that, how one starts."""
        for name in names:
            whole = name if name in self.names else next((n for n in self.names if n.startswith(name)), name)
            self.reach(lambda stop, whole=whole: stop.name == whole)
            self.press()

    def type(self, text):
        self.choose(*text, "Done")

    def throw(self, name, presses):
        self.choose(f"Throw for {name}")
        for _ in range(presses - 1):
            self.press()
        self.window.wait(2, step_s=1)

    @property
    def names(self):
        return [stop.name for row in self.scan.rows for stop in row.stops]
