"""The local web page: a thin face over the library. It needs the extra `web`.

`form` turns what was typed into orders, `app` has the routes and the guards, and `server` listens.
"""
