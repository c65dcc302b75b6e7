<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-tor-desktop-campaign">
    <comment>tor-desktop campaign</comment>
    <icon name="tor-desktop"/>
    <sub-class-of type="application/vnd.sqlite3"/>
    <glob pattern="*.tor"/>
    <magic priority="70">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="TORd"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
