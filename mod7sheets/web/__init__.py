"""The web page, which runs in two ways from one source.

`page` fills in the HTML. Its script sends each request to `actions`, which reads the `form`, calls
a job and words the result. Under `serve`, a request comes through `server` and `app`, which need
the extra `web`. In the single file that webapp/build.py makes, it comes through `browser`.
"""
