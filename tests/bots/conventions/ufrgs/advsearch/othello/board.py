class Board:
    @staticmethod
    def from_string(text):
        return text.split()
