NAMES = set()


def register_agent(name):
    assert name not in NAMES
    NAMES.add(name)
    return lambda agent: agent
