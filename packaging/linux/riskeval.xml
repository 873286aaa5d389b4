<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-riskeval">
    <comment>RiskEval project</comment>
    <comment xml:lang="zh_CN">RiskEval 项目</comment>
    <sub-class-of type="application/json"/>
    <icon name="riskeval"/>
    <glob pattern="*.riskeval"/>
  </mime-type>
</mime-info>
