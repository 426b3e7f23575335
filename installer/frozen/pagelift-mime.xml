<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pagelift">
    <comment>Pagelift document</comment>
    <comment xml:lang="zh_CN">Pagelift 文档</comment>
    <icon name="pagelift"/>
    <glob pattern="*.pagelift"/>
    <magic priority="70">
      <match type="string" offset="0" value="PK\003\004">
        <match type="string" offset="30" value="pagelift.json"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
