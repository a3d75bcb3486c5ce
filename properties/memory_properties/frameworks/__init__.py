"""Ready-made suites for a framework's back ends. See docs/frameworks.md.

    from memory_properties.frameworks import langgraph_store

    TestOurStore = langgraph_store.tests(lambda directory: OurStore(directory / "store.db"))

Each suite is a package: its `laws`, the `model` that they step through, the `bridge` that turns
the framework's objects into plain data, and the `trials` of age, crashes and races.
"""
