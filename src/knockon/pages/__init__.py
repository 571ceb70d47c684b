"""A result as one HTML file, which opens offline and can be mailed.

`subject` says what a page is about. From that, `names`, `lists` and `playback` make its parts, `words` holds its fixed
phrases, and `rendering` fills the template. The script only draws: every sentence and figure is made here.
"""
