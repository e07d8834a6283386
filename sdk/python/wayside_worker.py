"""Started by the host for a plugin that is a script: wayside_worker.py SCRIPT ROLES [OTHER_PYTHON...].

Any Python 3 can read this file, so that one which is too old says so.
"""

import importlib.util
import os
import sys

LACKS_NUMPY = 113
OLDEST = (3, 10)

if __name__ == "__main__":
    script, roles, others = sys.argv[1], sys.argv[2], sys.argv[3:]
    if sys.version_info < OLDEST or importlib.util.find_spec("numpy") is None:
        # The first Python on the PATH is often not the one that NumPy was installed for.
        if others and sys.platform != "win32":
            os.execv(others[0], [others[0], __file__, script, roles, *others[1:]])
        sys.exit(LACKS_NUMPY)

    from wayside._worker import work

    sys.exit(work(script, roles.split(",")))
