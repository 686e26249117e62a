"""The families of templates, loaded on first need: they read quoted abilities through the reader."""

from importlib import import_module


def _get(module, name):
    def call(*args):
        try:
            function = getattr(import_module(f"castable_models.oracle.{module}"), name)
        except (ModuleNotFoundError, AttributeError):
            return None
        return function(*args)

    return call


read_keyword = _get("keywords", "read_keyword")
read_casting = _get("casting", "read_casting")
read_mana = _get("mana", "read_mana")
read_static = _get("statics", "read_static")
why_harmless = _get("harmless", "why_harmless")
read_lasting = _get("effects", "read_lasting")
read_cost = _get("costs", "read_cost")
why_irrelevant = _get("keywords", "why_irrelevant")
