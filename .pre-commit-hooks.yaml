# It runs the `teinei` on the PATH over the whole repository, since a locale's norm comes from all of
# its files and not only from those that changed.
- id: teinei
  name: Check the register of translations
  entry: teinei check
  args: [.]
  language: system
  pass_filenames: false
