WATTS = 2000

# A cup is a quarter of a litre.
def litres(cups):
    return cups / 4


class Kettle:
    """One that switches off."""

    @property
    def boil(self):
        return litres(6) * 335_000 / WATTS
