<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="Second Thoughts" tilewidth="16" tileheight="16" tilecount="96" columns="16">
 <image source="tiles.png" width="256" height="96"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="slope">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="17" type="slope">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="solid"/>
 <tile id="24" type="crumbling">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="25" type="one_way"/>
 <tile id="26" type="hazard"/>
 <tile id="27" type="spring"/>
 <tile id="32" type="coin">
  <animation>
   <frame tileid="32" duration="130"/>
   <frame tileid="33" duration="130"/>
   <frame tileid="34" duration="130"/>
   <frame tileid="35" duration="130"/>
  </animation>
 </tile>
 <tile id="36" type="hazard">
  <animation>
   <frame tileid="36" duration="200"/>
   <frame tileid="37" duration="200"/>
   <frame tileid="38" duration="200"/>
   <frame tileid="39" duration="200"/>
  </animation>
 </tile>
 <tile id="40" type="hazard"/>
 <tile id="48" type="start"/>
 <tile id="53" type="beetle"/>
 <tile id="64" type="hourglass"/>
 <tile id="65" type="lever"/>
 <tile id="66" type="plate"/>
 <tile id="68" type="gate"/>
 <tile id="69" type="ferry"/>
 <tile id="92" type="exit"/>
</tileset>
