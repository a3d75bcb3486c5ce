"""Record the files that a workspace is given today, so that a later release can renew them."""

from memory_dojo.handouts import EDITIONS, fingerprint, handouts, known_editions

if __name__ == "__main__":
    current = {fingerprint(name, content) for name, content in handouts().items()}
    EDITIONS.write_text("\n".join([*sorted(known_editions() | current), ""]), encoding="ascii")
