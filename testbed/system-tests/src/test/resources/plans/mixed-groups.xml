<!-- What MixedPlan adds to order-creation: users of MQTT, of gRPC and of two-phase commit over HTTP. -->
<dev.proofload.mqtt.jmeter.MqttConnection guiclass="dev.proofload.mqtt.jmeter.MqttConnectionGui" testname="Broker">
  <stringProp name="mqttUrl">${__P(mqttUrl)}</stringProp>
  <stringProp name="username">device</stringProp>
  <stringProp name="password">${__P(brokerPassword,anything)}</stringProp>
  <stringProp name="usersFile"></stringProp>
</dev.proofload.mqtt.jmeter.MqttConnection>
<hashTree/>
<dev.proofload.mqtt.jmeter.MqttSubscribers guiclass="dev.proofload.mqtt.jmeter.MqttSubscribersGui" testname="Subscribers">
  <stringProp name="filters">mixed/#</stringProp>
  <stringProp name="qos">1</stringProp>
</dev.proofload.mqtt.jmeter.MqttSubscribers>
<hashTree/>
<dev.proofload.load.jmeter.ProofloadThreadGroup guiclass="dev.proofload.load.jmeter.ProofloadThreadGroupGui" testname="Devices"/>
<hashTree>
  <ConstantTimer guiclass="ConstantTimerGui" testname="Pause"><stringProp name="ConstantTimer.delay">200</stringProp></ConstantTimer>
  <hashTree/>
  <dev.proofload.mqtt.jmeter.MqttPublish guiclass="dev.proofload.mqtt.jmeter.MqttPublishGui" testname="Publish">
    <stringProp name="topic">mixed/{user}</stringProp>
    <stringProp name="qos">1</stringProp>
    <stringProp name="payload">{"temperature":15.05}</stringProp>
  </dev.proofload.mqtt.jmeter.MqttPublish>
  <hashTree/>
  <dev.proofload.grpc.jmeter.GrpcConnection guiclass="dev.proofload.grpc.jmeter.GrpcConnectionGui" testname="Store">
    <stringProp name="target">${__P(grpcTarget)}</stringProp>
    <stringProp name="schema">${__P(grpcProto)}</stringProp>
    <stringProp name="metadata">${__P(grpcMetadata,)}</stringProp>
  </dev.proofload.grpc.jmeter.GrpcConnection>
  <hashTree/>
  <dev.proofload.grpc.jmeter.GrpcCall guiclass="dev.proofload.grpc.jmeter.GrpcCallGui" testname="Call">
    <stringProp name="method">proto.DatabaseService/Create</stringProp>
    <stringProp name="request">{"sensorId": ${__groovy(ctx.threadNum + 1000)}, "temperature": "15.05"}</stringProp>
    <stringProp name="expect">{"success": true}</stringProp>
  </dev.proofload.grpc.jmeter.GrpcCall>
  <hashTree/>
</hashTree>
<dev.proofload.load.jmeter.ProofloadThreadGroup guiclass="dev.proofload.load.jmeter.ProofloadThreadGroupGui" testname="Writers"/>
<hashTree>
  <ConstantTimer guiclass="ConstantTimerGui" testname="Pause"><stringProp name="ConstantTimer.delay">700</stringProp></ConstantTimer>
  <hashTree/>
  <dev.proofload.atomicity.jmeter.ParticipantList guiclass="dev.proofload.atomicity.jmeter.ParticipantListGui" testname="Stores">
    <stringProp name="participants">${__P(participants)}</stringProp>
    <stringProp name="complete">true</stringProp>
  </dev.proofload.atomicity.jmeter.ParticipantList>
  <hashTree/>
  <dev.proofload.load.jmeter.HttpRequestSampler guiclass="dev.proofload.load.jmeter.HttpRequestSamplerGui" testname="Write">
    <stringProp name="method">POST</stringProp>
    <stringProp name="url">${__P(writeUrl)}</stringProp>
    <stringProp name="headers">${__P(headers,)}</stringProp>
    <stringProp name="body">${writeBody}</stringProp>
  </dev.proofload.load.jmeter.HttpRequestSampler>
  <hashTree>
    <dev.proofload.atomicity.jmeter.AtomicCommitAssertion guiclass="dev.proofload.atomicity.jmeter.AtomicCommitAssertionGui" testname="Atomic">
      <stringProp name="valueFormat">decimal</stringProp>
      <stringProp name="templates">writeBody</stringProp>
    </dev.proofload.atomicity.jmeter.AtomicCommitAssertion>
    <hashTree/>
  </hashTree>
</hashTree>
<Arguments guiclass="ArgumentsPanel" testname="The write">
  <collectionProp name="Arguments.arguments">
    <elementProp name="writeBody" elementType="Argument">
      <stringProp name="Argument.name">writeBody</stringProp>
      <stringProp name="Argument.value">${__P(writeBody)}</stringProp>
    </elementProp>
  </collectionProp>
</Arguments>
<hashTree/>
