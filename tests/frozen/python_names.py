"""Prints each public name of the Python package, and each keyword that its functions take."""

import inspect

import wayside


def keywords(function):
    parameters = inspect.signature(function).parameters.values()
    return [each.name for each in parameters if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)]


for name in wayside.__all__:
    print(name)
    exported = getattr(wayside, name)
    if not inspect.isclass(exported):
        continue
    for attribute, value in inspect.getmembers(exported):
        if not attribute.startswith("_") and not hasattr(Exception, attribute):
            print(f"{name}.{attribute}")
        if inspect.isfunction(value) and (attribute == "__init__" or not attribute.startswith("_")):
            for keyword in keywords(value)[1:]:
                print(f"{name}.{attribute} {keyword}")
