<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tagwright">
    <comment>Tagwright project</comment>
    <sub-class-of type="application/vnd.sqlite3" />
    <glob pattern="*.tagwright" />
    <icon name="tagwright" />
  </mime-type>
</mime-info>
