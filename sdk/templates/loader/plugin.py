"""A loader: it turns a file into content."""

import wayside

COLORS = {"#": (0, 0, 0, 255), ".": (255, 255, 255, 255)}


class MyPlugin(wayside.Plugin):
    # With no `probe`, the manifest's extension decides which files come here.
    def load(self, host: wayside.PluginHost, request: wayside.Request) -> wayside.Texture:
        text = host.read(request.source).decode("utf-8-sig", errors="replace")
        rows: list[str] = []
        for line, row in enumerate(text.splitlines(), start=1):
            if not set(row) <= COLORS.keys():
                raise wayside.Error("a row may hold only '#' and '.'", line=line)
            if row and rows and len(row) != len(rows[0]):
                raise wayside.Error("this row is not as long as the first", line=line)
            if row:
                rows.append(row)
        if not rows:
            raise wayside.Error("the file has no rows")
        host.check_limit("samples", len(rows) * len(rows[0]), "pixels")
        return wayside.Texture(pixels=[[COLORS[cell] for cell in row] for row in rows])
