-- Made by `python -m tests.releases`. Do not edit.
BEGIN TRANSACTION;
CREATE TABLE attempts (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	action VARCHAR NOT NULL, 
	shift_id VARCHAR NOT NULL, 
	person_id INTEGER NOT NULL, 
	outcome VARCHAR NOT NULL, 
	reason VARCHAR NOT NULL, 
	message_id INTEGER, 
	source VARCHAR NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "attempts" VALUES(1,'2031-03-03 15:00:00.000005','take','YOGA',1,'pending','',1,'cli');
INSERT INTO "attempts" VALUES(2,'2031-03-03 15:00:00.000018','take','YOGA',1,'confirmed','',NULL,'payment');
INSERT INTO "attempts" VALUES(3,'2031-03-03 15:00:00.000025','take','SAT1',3,'confirmed','',2,'cli');
INSERT INTO "attempts" VALUES(4,'2031-03-03 15:00:00.000029','take','SAT1',4,'taken','full',3,'cli');
INSERT INTO "attempts" VALUES(5,'2031-03-03 15:00:00.000037','swap','THU1',2,'pending','',5,'cli');
INSERT INTO "attempts" VALUES(6,'2031-03-03 15:00:00.000074','take','TUE1',3,'confirmed','',8,'cli');
CREATE TABLE checkouts (
	"key" VARCHAR NOT NULL, 
	shift_id VARCHAR NOT NULL, 
	person_id INTEGER NOT NULL, 
	deal JSON NOT NULL, 
	amount INTEGER NOT NULL, 
	currency VARCHAR NOT NULL, 
	terms VARCHAR NOT NULL, 
	state VARCHAR NOT NULL, 
	provider VARCHAR NOT NULL, 
	page_id VARCHAR NOT NULL, 
	url VARCHAR NOT NULL, 
	route VARCHAR NOT NULL, 
	reply VARCHAR NOT NULL, 
	made_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	used BOOLEAN NOT NULL, 
	due_at DATETIME, 
	parameters JSON, 
	message_id INTEGER, 
	PRIMARY KEY ("key"), 
	FOREIGN KEY(shift_id) REFERENCES shifts (id), 
	FOREIGN KEY(person_id) REFERENCES people (id)
);
INSERT INTO "checkouts" VALUES('shiftlock-77a74f0cbf214a8e169e940c','YOGA',1,'{"actions": [{"verb": "take", "person": 1, "shift": "YOGA", "for_shift": null, "colleague": null, "anyone": false, "agreed": false, "relieves": null}], "asker": 1, "approved": false, "override": false, "paid": false}',1250,'USD','ba0ca167dcd5746a','closed','stripe','cs_test_56c4d7e3e0d56e','https://pay.example/cs_test_56c4d7e3e0d56e','cli','','2031-03-03 15:00:00.000005','2031-03-03 15:35:00.000005',1,'2031-03-03 15:05:00.000018','{"mode": "payment", "client_reference_id": "shiftlock-77a74f0cbf214a8e169e940c", "payment_intent_data": {"metadata": {"shiftlock_key": "shiftlock-77a74f0cbf214a8e169e940c"}}, "line_items": [{"quantity": 1, "price_data": {"currency": "usd", "unit_amount": 1250, "product_data": {"name": "Monday 10 March 2031, 18:00 to 19:00 CDT, Yoga [YOGA]"}}}], "expires_at": 1930318500, "success_url": "https://shop.example/thanks", "allowed_payment_method_types": ["card"], "adaptive_pricing": {"enabled": false}, "managed_payments": {"enabled": false}}',NULL);
CREATE TABLE connector_state (
	connector VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	value JSON NOT NULL, 
	PRIMARY KEY (connector, "key")
);
INSERT INTO "connector_state" VALUES('desk','feed 5397ce6400d9d94c541279e837068837c830abe4ed8e26f880cf18d3bca85a33','{"person": 1, "until": null}');
INSERT INTO "connector_state" VALUES('hubspot','installation','"72157b3b"');
INSERT INTO "connector_state" VALUES('hubspot','lease','"5e743d601e524d61986d3fb8bc1642db"');
INSERT INTO "connector_state" VALUES('hubspot','compared','"2031-03-03T15:00:00.000054+00:00"');
CREATE TABLE history (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	kind VARCHAR NOT NULL, 
	shift_id VARCHAR NOT NULL, 
	person_id INTEGER, 
	actor_id INTEGER, 
	message_id INTEGER, 
	source VARCHAR NOT NULL, 
	note VARCHAR NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "history" VALUES(1,'2031-03-03 15:00:00.000002','added','TUE1',NULL,NULL,NULL,'import','');
INSERT INTO "history" VALUES(2,'2031-03-03 15:00:00.000002','added','THU1',NULL,NULL,NULL,'import','');
INSERT INTO "history" VALUES(3,'2031-03-03 15:00:00.000002','added','FRI1',NULL,NULL,NULL,'import','');
INSERT INTO "history" VALUES(4,'2031-03-03 15:00:00.000002','added','FRI2',NULL,NULL,NULL,'import','');
INSERT INTO "history" VALUES(5,'2031-03-03 15:00:00.000002','added','SAT1',NULL,NULL,NULL,'import','');
INSERT INTO "history" VALUES(6,'2031-03-03 15:00:00.000002','added','SAT2',NULL,NULL,NULL,'import','');
INSERT INTO "history" VALUES(7,'2031-03-03 15:00:00.000002','added','SAT3',NULL,NULL,NULL,'import','');
INSERT INTO "history" VALUES(8,'2031-03-03 15:00:00.000002','added','SUN1',NULL,NULL,NULL,'import','');
INSERT INTO "history" VALUES(9,'2031-03-03 15:00:00.000002','assigned','THU1',1,NULL,NULL,'import','');
INSERT INTO "history" VALUES(10,'2031-03-03 15:00:00.000002','assigned','FRI1',2,NULL,NULL,'import','');
INSERT INTO "history" VALUES(11,'2031-03-03 15:00:00.000003','added','YOGA',NULL,NULL,NULL,'import','');
INSERT INTO "history" VALUES(12,'2031-03-03 15:00:00.000018','assigned','YOGA',1,NULL,NULL,'payment','paid 12.50 USD');
INSERT INTO "history" VALUES(13,'2031-03-03 15:00:00.000025','assigned','SAT1',3,3,2,'cli','');
INSERT INTO "history" VALUES(14,'2031-03-03 15:00:00.000074','assigned','TUE1',3,3,8,'cli','');
CREATE TABLE house (
	id INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	timezone VARCHAR NOT NULL, 
	rules JSON NOT NULL, target VARCHAR DEFAULT 'database' NOT NULL, edition BIGINT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT one_house CHECK (id = 1)
);
INSERT INTO "house" VALUES(1,6,'America/Chicago','{"weekly_hours": 40.0}','hubspot',6);
CREATE TABLE hubspot_links (
	shift_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	record_id VARCHAR, 
	due BOOLEAN NOT NULL, 
	troubled BOOLEAN NOT NULL, 
	waiting_since DATETIME, 
	version VARCHAR NOT NULL, 
	link VARCHAR NOT NULL, 
	PRIMARY KEY (shift_id, number)
);
INSERT INTO "hubspot_links" VALUES('TUE1',1,'1001',1,0,'2031-03-03 15:00:00.000074','2031-03-03T15:00:00+00:00 b2af31c5','{"shift_id":"TUE1","number":1,"record_id":"1001","due":true,"waiting_since":"2031-03-03T15:00:00.000074Z","stands_for":"3 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-04T13:00:00.000Z'', ''end'': ''2031-03-04T19:00:00.000Z''}","value":null,"sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-04T13:00:00.000Z"],"end":["2031-03-04T19:00:00.000Z"],"holder":["(open) [k5ae972df]"],"seat":["72157b3b/TUE1/1"]},"seen":{"holder":["1930316400.000 8d2cd6c7 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 6545d432 1"],"end":["1930316400.000 8f723c53 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 b2af31c5","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('THU1',1,'1002',0,0,NULL,'2031-03-03T15:00:00+00:00 b2cc230','{"shift_id":"THU1","number":1,"record_id":"1002","due":false,"waiting_since":null,"stands_for":"1 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-06T13:00:00.000Z'', ''end'': ''2031-03-06T19:00:00.000Z''}","value":"ana@example.com [k604c200d]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-06T13:00:00.000Z"],"end":["2031-03-06T19:00:00.000Z"],"holder":["ana@example.com [k604c200d]"],"seat":["72157b3b/THU1/1"]},"seen":{"holder":["1930316400.000 e0e5270e 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 cdc365a3 1"],"end":["1930316400.000 27f48dc2 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 b2cc230","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('FRI1',1,'1003',0,0,NULL,'2031-03-03T15:00:00+00:00 6f4a1385','{"shift_id":"FRI1","number":1,"record_id":"1003","due":false,"waiting_since":null,"stands_for":"2 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-07T13:00:00.000Z'', ''end'': ''2031-03-07T19:00:00.000Z''}","value":"ben@example.com [k1245e091]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-07T13:00:00.000Z"],"end":["2031-03-07T19:00:00.000Z"],"holder":["ben@example.com [k1245e091]"],"seat":["72157b3b/FRI1/1"]},"seen":{"holder":["1930316400.000 a8e9a58d 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 7438be4b 1"],"end":["1930316400.000 9e0f562a 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 6f4a1385","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('FRI2',1,'1004',0,0,NULL,'2031-03-03T15:00:00+00:00 89cbaca8','{"shift_id":"FRI2","number":1,"record_id":"1004","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Close'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-07T21:00:00.000Z'', ''end'': ''2031-03-08T03:00:00.000Z''}","value":"(open) [kb8eea6c3]","sent":{"name":["Close"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-07T21:00:00.000Z"],"end":["2031-03-08T03:00:00.000Z"],"holder":["(open) [kb8eea6c3]"],"seat":["72157b3b/FRI2/1"]},"seen":{"holder":["1930316400.000 5088c8b1 1"],"name":["1930316400.000 d2c0aec0 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 25c94c1a 1"],"end":["1930316400.000 fd26a453 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 89cbaca8","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('SAT1',1,'1005',0,0,NULL,'2031-03-03T15:00:00+00:00 b237f5af','{"shift_id":"SAT1","number":1,"record_id":"1005","due":false,"waiting_since":null,"stands_for":"3 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T13:00:00.000Z'', ''end'': ''2031-03-08T19:00:00.000Z''}","value":"cleo@example.com [kffb41f44]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T13:00:00.000Z"],"end":["2031-03-08T19:00:00.000Z"],"holder":["cleo@example.com [kffb41f44]"],"seat":["72157b3b/SAT1/1"]},"seen":{"holder":["1930316400.000 aaf1f89b 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 20b07dd6 1"],"end":["1930316400.000 ca8795b7 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 b237f5af","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('SAT3',1,'1006',0,0,NULL,'2031-03-03T15:00:00+00:00 59c73fb','{"shift_id":"SAT3","number":1,"record_id":"1006","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Prep'', ''role'': ''cook'', ''location'': ''Riverside'', ''start'': ''2031-03-08T14:00:00.000Z'', ''end'': ''2031-03-08T22:00:00.000Z''}","value":"(open) [k7fa60289]","sent":{"name":["Prep"],"role":["cook"],"location":["Riverside"],"start":["2031-03-08T14:00:00.000Z"],"end":["2031-03-08T22:00:00.000Z"],"holder":["(open) [k7fa60289]"],"seat":["72157b3b/SAT3/1"]},"seen":{"holder":["1930316400.000 46a32bc1 1"],"name":["1930316400.000 f5b3825e 1"],"role":["1930316400.000 7359c454 1"],"location":["1930316400.000 235fca30 1"],"start":["1930316400.000 54289459 1"],"end":["1930316400.000 6df5d77 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 59c73fb","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('SAT2',1,'1007',0,0,NULL,'2031-03-03T15:00:00+00:00 7f73c14a','{"shift_id":"SAT2","number":1,"record_id":"1007","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Mid'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T17:00:00.000Z'', ''end'': ''2031-03-08T23:00:00.000Z''}","value":"(open) [k4b1ee6f8]","sent":{"name":["Mid"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T17:00:00.000Z"],"end":["2031-03-08T23:00:00.000Z"],"holder":["(open) [k4b1ee6f8]"],"seat":["72157b3b/SAT2/1"]},"seen":{"holder":["1930316400.000 52036f07 1"],"name":["1930316400.000 79e3b22e 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 23b646a9 1"],"end":["1930316400.000 9d7a1118 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 7f73c14a","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('SAT2',2,'1008',0,0,NULL,'2031-03-03T15:00:00+00:00 8d9b01e8','{"shift_id":"SAT2","number":2,"record_id":"1008","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Mid'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T17:00:00.000Z'', ''end'': ''2031-03-08T23:00:00.000Z''}","value":"(open) [kbc0e1c4f]","sent":{"name":["Mid"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T17:00:00.000Z"],"end":["2031-03-08T23:00:00.000Z"],"holder":["(open) [kbc0e1c4f]"],"seat":["72157b3b/SAT2/2"]},"seen":{"holder":["1930316400.000 43d6404e 1"],"name":["1930316400.000 79e3b22e 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 23b646a9 1"],"end":["1930316400.000 9d7a1118 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 8d9b01e8","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('SAT2',3,'1009',0,0,NULL,'2031-03-03T15:00:00+00:00 ea3d465c','{"shift_id":"SAT2","number":3,"record_id":"1009","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Mid'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T17:00:00.000Z'', ''end'': ''2031-03-08T23:00:00.000Z''}","value":"(open) [kbfc88e18]","sent":{"name":["Mid"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T17:00:00.000Z"],"end":["2031-03-08T23:00:00.000Z"],"holder":["(open) [kbfc88e18]"],"seat":["72157b3b/SAT2/3"]},"seen":{"holder":["1930316400.000 a39329b5 1"],"name":["1930316400.000 79e3b22e 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 23b646a9 1"],"end":["1930316400.000 9d7a1118 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 ea3d465c","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('SUN1',1,'1010',0,0,NULL,'2031-03-03T15:00:00+00:00 f931fb23','{"shift_id":"SUN1","number":1,"record_id":"1010","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-09T12:00:00.000Z'', ''end'': ''2031-03-09T18:00:00.000Z''}","value":"(open) [kec1b8ded]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-09T12:00:00.000Z"],"end":["2031-03-09T18:00:00.000Z"],"holder":["(open) [kec1b8ded]"],"seat":["72157b3b/SUN1/1"]},"seen":{"holder":["1930316400.000 534a6a46 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 2eeea51 1"],"end":["1930316400.000 e8d90230 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 f931fb23","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('YOGA',1,'1011',0,0,NULL,'2031-03-03T15:00:00+00:00 f418f616','{"shift_id":"YOGA","number":1,"record_id":"1011","due":false,"waiting_since":null,"stands_for":"1 {''name'': ''Yoga'', ''role'': '''', ''location'': '''', ''start'': ''2031-03-10T23:00:00.000Z'', ''end'': ''2031-03-11T00:00:00.000Z''}","value":"ana@example.com [k61854701]","sent":{"name":["Yoga"],"start":["2031-03-10T23:00:00.000Z"],"end":["2031-03-11T00:00:00.000Z"],"holder":["ana@example.com [k61854701]"],"seat":["72157b3b/YOGA/1"]},"seen":{"holder":["1930316400.000 e463c206 1"],"name":["1930316400.000 c4c3bf87 1"],"role":[],"location":[],"start":["1930316400.000 fc9b4c0e 1"],"end":["1930316400.000 52a2f05d 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 f418f616","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
CREATE TABLE hubspot_parcels (
	id INTEGER NOT NULL, 
	message_id INTEGER, 
	parcel VARCHAR NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "hubspot_parcels" VALUES(1,8,'{"id":1,"made_at":"2031-03-03T15:00:00.000074Z","needs":"2031-03-03T15:00:00.000074Z","moves":[[3,"TUE1",true]],"shifts":["TUE1"],"notices":[["reply",3,"You''re on: Tuesday 4 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [TUE1].",8,null,null,false,null,"cli",false,[["TUE1",true]],null]],"message_id":8,"outcome":"confirmed","told_to_wait":false}');
CREATE TABLE inbox (
	id INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	source VARCHAR NOT NULL, 
	sender VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	sent_at DATETIME NOT NULL, 
	received_at DATETIME NOT NULL, 
	context JSON, 
	reading VARCHAR, 
	reading_until DATETIME, 
	outcome VARCHAR, 
	actions VARCHAR, 
	reply VARCHAR, 
	decided_at DATETIME, payment_url VARCHAR, 
	PRIMARY KEY (id), 
	UNIQUE ("key")
);
INSERT INTO "inbox" VALUES(1,'direct:e87451ca1c50432681503fbfda6b173c','99a31b2cc32381f9c8cc364cda51f12b3e3e2a56e37e2f38b6d5b2701c9b1c28','cli','ana@example.com','take YOGA','2031-03-03 15:00:00.000004','2031-03-03 15:00:00.000004',NULL,NULL,NULL,'pending','[{"action": "take", "person": "ana@example.com", "shift": "YOGA"}]','A seat is held for you: Monday 10 March 2031, 18:00 to 19:00 CDT, Yoga, 12.50 USD [YOGA].
It is yours once you pay 12.50 USD, by Monday 3 March 2031, 09:35 CST. Reply "withdraw" to let it go.
https://pay.example/cs_test_56c4d7e3e0d56e','2031-03-03 15:00:00.000005','https://pay.example/cs_test_56c4d7e3e0d56e');
INSERT INTO "inbox" VALUES(2,'direct:c161665ddbbb4b24972fe8e05c79a2db','2ace7cdb74bdba1d98619e0e7f75c13c07fa2c26b82def192c4aeba2d39f77ce','cli','cleo@example.com','Can I take SAT1? Merci, à bientôt 👋','2031-03-03 15:00:00.000024','2031-03-03 15:00:00.000024',NULL,NULL,NULL,'confirmed','[{"action": "take", "person": "cleo@example.com", "shift": "SAT1"}]','You''re on: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].','2031-03-03 15:00:00.000025',NULL);
INSERT INTO "inbox" VALUES(3,'direct:6733fedf7a094050bbbfc28b760909a9','1013013df3e7673ec7377e2c80a94c0974b38a2fdac91eedf24cdf5e615d7098','cli','dev@example.com','take SAT1','2031-03-03 15:00:00.000028','2031-03-03 15:00:00.000028',NULL,NULL,NULL,'taken','[{"action": "take", "person": "dev@example.com", "shift": "SAT1"}]','Sorry, this shift is already taken: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].
These are open to you; reply "take SAT3" for the first:
- Saturday 8 March 2031, 08:00 to 16:00 CST, Prep (cook) at Riverside [SAT3]
- Saturday 8 March 2031, 11:00 to 17:00 CST, Mid (barista) at Elm Street [SAT2]
- Friday 7 March 2031, 15:00 to 21:00 CST, Close (barista) at Elm Street [FRI2]
Reply "waitlist" to be offered a seat if one comes free.','2031-03-03 15:00:00.000029',NULL);
INSERT INTO "inbox" VALUES(4,'direct:684f6498c660492ba563936774affd8a','d29b7c179eb7e869b5af0f0f1c9bff77d69adbd3e3827d90a3cc03ae41b3642f','cli','dev@example.com','waitlist','2031-03-03 15:00:00.000032','2031-03-03 15:00:00.000032',NULL,NULL,NULL,'answered','[]','You''re number 1 on the waitlist for Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].','2031-03-03 15:00:00.000033',NULL);
INSERT INTO "inbox" VALUES(5,'direct:f46afd7fbfbc48f98776a3225a654d71','6310edcebcbfa9099e9fab735f44126252c4a9f304025ec3703354be094df5c8','cli','ben@example.com','swap FRI1 for THU1','2031-03-03 15:00:00.000036','2031-03-03 15:00:00.000036',NULL,NULL,NULL,'pending','[{"action": "swap", "person": "ben@example.com", "shift": "FRI1", "for_shift": "THU1"}]','I''ve asked Ana Silva and will tell you by Tuesday 4 March 2031, 09:00 CST. Nothing changes until then.
You still have: Friday 7 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [FRI1].','2031-03-03 15:00:00.000037',NULL);
INSERT INTO "inbox" VALUES(6,'direct:efb375231e8544c9b4c91de199e27922','3ca79e78210795a63280fb60f9df0ebe50efd8a0c626a198f71284f641b0aeb8','cli','emil@example.com','I''m sick today','2031-03-03 15:00:00.000040','2031-03-03 15:00:00.000040',NULL,NULL,NULL,'review','[]','I can''t find a shift that fits, so I''ve changed nothing and passed it to the coordinator.','2031-03-03 15:00:00.000041',NULL);
INSERT INTO "inbox" VALUES(7,'direct:87cd0224c8e74447a5d99316120df055','f47c9d2116ff033429f6cc0daf1e2a2fa9edfa61173a1e48372b15f203c312b1','cli','ana@example.com','about that thing; it''s 100% ''fine'' \ --','2031-03-03 15:00:00.000044','2031-03-03 15:00:00.000044',NULL,NULL,NULL,'review','[]','I''m not sure what you are asking for, so I''ve changed nothing and passed it to the coordinator.','2031-03-03 15:00:00.000045',NULL);
INSERT INTO "inbox" VALUES(8,'direct:ab095efb99404fe1aa0342f3e646bd36','c8310344912513c59e7a8639b34682c9eb3293e60c4a134624b9b9b07004bf56','cli','cleo@example.com','take TUE1','2031-03-03 15:00:00.000073','2031-03-03 15:00:00.000073',NULL,NULL,NULL,'pending','[{"action": "take", "person": "cleo@example.com", "shift": "TUE1"}]',NULL,'2031-03-03 15:00:00.000074',NULL);
CREATE TABLE outbox (
	id INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	person_id INTEGER, 
	body VARCHAR NOT NULL, 
	message_id INTEGER, 
	question_id INTEGER, 
	shift_id VARCHAR, 
	urgent BOOLEAN NOT NULL, 
	"key" VARCHAR, 
	created_at DATETIME NOT NULL, 
	route VARCHAR NOT NULL, 
	recipient VARCHAR NOT NULL, 
	via VARCHAR, 
	public BOOLEAN NOT NULL, 
	bookings JSON, 
	state VARCHAR NOT NULL, 
	tries INTEGER NOT NULL, 
	next_try_at DATETIME NOT NULL, 
	error VARCHAR, 
	finished_at DATETIME, payment_url VARCHAR, 
	PRIMARY KEY (id), 
	UNIQUE ("key")
);
INSERT INTO "outbox" VALUES(1,'reply',1,'A seat is held for you: Monday 10 March 2031, 18:00 to 19:00 CDT, Yoga, 12.50 USD [YOGA].
It is yours once you pay 12.50 USD, by Monday 3 March 2031, 09:35 CST. Reply "withdraw" to let it go.
https://pay.example/cs_test_56c4d7e3e0d56e',1,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000012','cli','person 1',NULL,0,NULL,'sent',0,'2031-03-03 15:00:00.000012',NULL,'2031-03-03 15:00:00.000013','https://pay.example/cs_test_56c4d7e3e0d56e');
INSERT INTO "outbox" VALUES(2,'notice',1,'Thanks, your payment of 12.50 USD has arrived.
You''re on: Monday 10 March 2031, 18:00 to 19:00 CDT, Yoga, 12.50 USD [YOGA].',NULL,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000018','any','person 1',NULL,0,'[["YOGA", true]]','waiting',0,'2031-03-03 15:00:00.000018',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(3,'reply',3,'You''re on: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].',2,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000025','cli','person 3',NULL,0,'[["SAT1", true]]','sent',0,'2031-03-03 15:00:00.000025',NULL,'2031-03-03 15:00:00.000026',NULL);
INSERT INTO "outbox" VALUES(4,'reply',4,'Sorry, this shift is already taken: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].
These are open to you; reply "take SAT3" for the first:
- Saturday 8 March 2031, 08:00 to 16:00 CST, Prep (cook) at Riverside [SAT3]
- Saturday 8 March 2031, 11:00 to 17:00 CST, Mid (barista) at Elm Street [SAT2]
- Friday 7 March 2031, 15:00 to 21:00 CST, Close (barista) at Elm Street [FRI2]
Reply "waitlist" to be offered a seat if one comes free.',3,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000029','cli','person 4',NULL,1,NULL,'sent',0,'2031-03-03 15:00:00.000029',NULL,'2031-03-03 15:00:00.000030',NULL);
INSERT INTO "outbox" VALUES(5,'reply',4,'You''re number 1 on the waitlist for Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].',4,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000033','cli','person 4',NULL,0,NULL,'sent',0,'2031-03-03 15:00:00.000033',NULL,'2031-03-03 15:00:00.000034',NULL);
INSERT INTO "outbox" VALUES(6,'question',1,'Ben Okoro would like to trade. You would give Thursday 6 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [THU1] and get Friday 7 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [FRI1].
Reply "yes" or "no" by Tuesday 4 March 2031, 09:00 CST.',5,1,NULL,0,NULL,'2031-03-03 15:00:00.000037','any','person 1',NULL,0,NULL,'waiting',0,'2031-03-03 15:00:00.000037',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(7,'reply',2,'I''ve asked Ana Silva and will tell you by Tuesday 4 March 2031, 09:00 CST. Nothing changes until then.
You still have: Friday 7 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [FRI1].',5,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000037','cli','person 2',NULL,0,NULL,'sent',0,'2031-03-03 15:00:00.000037',NULL,'2031-03-03 15:00:00.000038',NULL);
INSERT INTO "outbox" VALUES(8,'alert',NULL,'Review 2, from Emil Weiss: I can''t find a shift that fits.',6,2,NULL,0,NULL,'2031-03-03 15:00:00.000041','any','coordinator',NULL,0,NULL,'waiting',0,'2031-03-03 15:00:00.000041',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(9,'reply',5,'I can''t find a shift that fits, so I''ve changed nothing and passed it to the coordinator.',6,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000041','cli','person 5',NULL,1,NULL,'sent',0,'2031-03-03 15:00:00.000041',NULL,'2031-03-03 15:00:00.000042',NULL);
INSERT INTO "outbox" VALUES(10,'alert',NULL,'Review 3, from Ana Silva: I''m not sure what you are asking for.',7,3,NULL,0,NULL,'2031-03-03 15:00:00.000045','any','coordinator',NULL,0,NULL,'waiting',0,'2031-03-03 15:00:00.000045',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(11,'reply',1,'I''m not sure what you are asking for, so I''ve changed nothing and passed it to the coordinator.',7,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000045','cli','person 1',NULL,1,NULL,'sent',0,'2031-03-03 15:00:00.000045',NULL,'2031-03-03 15:00:00.000046',NULL);
INSERT INTO "outbox" VALUES(12,'notice',1,'Time off is recorded: Tuesday 1 April 2031 to Wednesday 2 April 2031.',NULL,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000048','any','person 1',NULL,0,NULL,'waiting',0,'2031-03-03 15:00:00.000048',NULL,NULL,NULL);
CREATE TABLE payment_events (
	id VARCHAR NOT NULL, 
	news VARCHAR NOT NULL, 
	checkout_key VARCHAR, 
	charge VARCHAR, 
	received_at DATETIME NOT NULL, 
	applied_at DATETIME, 
	PRIMARY KEY (id)
);
INSERT INTO "payment_events" VALUES('evt_05cab58907b114','{"key":"shiftlock-77a74f0cbf214a8e169e940c","id":"cs_test_56c4d7e3e0d56e","url":"","closed":true,"charges":[{"id":"pi_3ec73f1047fb6a","amount":1250,"currency":"USD"}]}','shiftlock-77a74f0cbf214a8e169e940c','pi_3ec73f1047fb6a','2031-03-03 15:00:00.000016','2031-03-03 15:00:00.000019');
CREATE TABLE payments (
	id VARCHAR NOT NULL, 
	checkout_key VARCHAR NOT NULL, 
	payer INTEGER NOT NULL, 
	shift_id VARCHAR NOT NULL, 
	holder INTEGER NOT NULL, 
	state VARCHAR NOT NULL, 
	amount INTEGER NOT NULL, 
	currency VARCHAR NOT NULL, 
	provider VARCHAR NOT NULL, 
	reason VARCHAR NOT NULL, 
	refund_key VARCHAR NOT NULL, 
	refund_id VARCHAR NOT NULL, 
	refund_state VARCHAR NOT NULL, 
	paid_at DATETIME NOT NULL, 
	changed_at DATETIME NOT NULL, 
	due_at DATETIME, 
	PRIMARY KEY (id), 
	FOREIGN KEY(checkout_key) REFERENCES checkouts ("key"), 
	FOREIGN KEY(payer) REFERENCES people (id), 
	FOREIGN KEY(shift_id) REFERENCES shifts (id), 
	FOREIGN KEY(holder) REFERENCES people (id)
);
INSERT INTO "payments" VALUES('pi_3ec73f1047fb6a','shiftlock-77a74f0cbf214a8e169e940c',1,'YOGA',1,'seated',1250,'USD','stripe','','','','pending','2031-03-03 15:00:00.000018','2031-03-03 15:00:00.000018',NULL);
CREATE TABLE people (
	id INTEGER NOT NULL, 
	email VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	slack_id VARCHAR NOT NULL, 
	roles JSON NOT NULL, 
	aliases JSON NOT NULL, 
	manager BOOLEAN NOT NULL, 
	active BOOLEAN NOT NULL, 
	addresses JSON NOT NULL, buyer BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (email)
);
INSERT INTO "people" VALUES(1,'ana@example.com','Ana Silva','U0ANA','["barista"]','[]',0,1,'[]',0);
INSERT INTO "people" VALUES(2,'ben@example.com','Ben Okoro','U0BEN','["barista"]','["Benny"]',0,1,'[]',0);
INSERT INTO "people" VALUES(3,'cleo@example.com','Cleo Novak','U0CLEO','["barista"]','[]',0,1,'[]',0);
INSERT INTO "people" VALUES(4,'dev@example.com','Dev Patel','U0DEV','["barista", "cook"]','[]',0,1,'[]',0);
INSERT INTO "people" VALUES(5,'emil@example.com','Emil Weiss','U0EMIL','["cook"]','[]',0,1,'[]',0);
INSERT INTO "people" VALUES(6,'mia@example.com','Mia Torres','U0MIA','["barista"]','[]',1,1,'[]',0);
CREATE TABLE questions (
	id INTEGER NOT NULL, 
	kind VARCHAR NOT NULL, 
	asker INTEGER, 
	asked INTEGER, 
	message_id INTEGER, 
	options JSON NOT NULL, 
	terms VARCHAR NOT NULL, 
	reason VARCHAR NOT NULL, 
	opened_at DATETIME NOT NULL, 
	due_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	refers JSON NOT NULL, 
	urgent BOOLEAN NOT NULL, 
	with_coordinator BOOLEAN NOT NULL, 
	state VARCHAR NOT NULL, 
	closed_at DATETIME, 
	closed_by INTEGER, 
	PRIMARY KEY (id)
);
INSERT INTO "questions" VALUES(1,'consent',2,1,5,'[{"actions": [{"verb": "swap", "person": 2, "shift": "FRI1", "for_shift": "THU1", "colleague": 1, "anyone": false, "agreed": false, "relieves": null}], "asker": 2, "approved": false, "override": false, "paid": false}]','35259711aa2a09d5','','2031-03-03 15:00:00.000036','2031-03-04 15:00:00.000037','2031-03-04 15:00:00.000037','[]',0,0,'open',NULL,NULL);
INSERT INTO "questions" VALUES(2,'review',5,NULL,6,'[]','e3b0c44298fc1c14','no_shift','2031-03-03 15:00:00.000040','2031-03-03 17:00:00.000041','2031-03-10 15:00:00.000041','[]',0,1,'open',NULL,NULL);
INSERT INTO "questions" VALUES(3,'review',1,NULL,7,'[]','e3b0c44298fc1c14','not_understood','2031-03-03 15:00:00.000044','2031-03-03 17:00:00.000045','2031-03-10 15:00:00.000045','[]',0,1,'open',NULL,NULL);
CREATE TABLE sealed (
	id VARCHAR NOT NULL, 
	person_id INTEGER, 
	ciphertext BLOB NOT NULL, 
	expires_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "sealed" VALUES('f920db9eacdbed52e4afa0db261ac9a4',1,X'35ACFFEC17F5FBC99DF8E1CA895733BBFD8191326620360F87F5993E5B0670996914B97BA6208A38A3FC87237F5BDA81BDE0A05CE57F461F03762F3E2003B7F46E9875486244C21C42070BF3BA79A31DBD6E97C3F7FFCFC28A534A18906D55E258C6C52192E136A06D7CB19DFDB89BB61410461953DE8EFA3C89E5E86BDBABD494348D2B4866F49BD7236FC924B935C6270503FB6A291B65B12D40EBFB89EDE867048A272C7287D2A634A9C4F19F293D44A609D7B8256E2BBCF59562334D9E28B8F2E4F1666E18EFE80DC7C0437139B9A47531BEFF36CF79E8B9461CA8C158AD1261083D977F8DE5DE19F47533C247D20FC43D2E3BBA393946E5CC957E39761976CB4006D253033C222396956BEED254E35A3B60D4242DC2B13ACBBC8853830849C22B653234ABE42298225D12CCE263D1DAB63FE3EDC797A6AC7A9E79415B179180D324E1C39CEA92A508C1830937C3122E3D357A7CB0A98E48045B797A00CC481689CB569DF06DFD02328E7C40DF03AF91DE1D8155FB5BAF565D53757A606EE3CC25C2885B50D01F6D26FC6F9BFA60A1C1EE9592DC6774048236466145559E9BFA7C478B5B2F3DC428332B2DEC2B0774C760360DD885A9236D6F661684092FE47AA67A2CD22A8123DBD5757CC3ECE541FE18527BDCCD3A84F120F2DB649858870144426A0785C88317F5FF3B8FB1EE47E1EDECD2F498E10832B6591E7A31E26FB533D2970DD8C2F9FA87788CDACF0BC605E7AB8BB137E29C0026BEA779636777884DA67ECD2F004E7DB1DC8F3DFF5FCB0608605525D0BAC2C59164615CB66C2E686A280D049853CF3ED1F52A596A72D33ADF1473AC5EA8FA6FAECF603FAA2DAD128617BE69D4158814920F6363FB956F3677CD008FFF46A64C286033A5B71109CD607FE2F4DD372962F727A71D7F0CDDB29BE8D8A3DEAB47948FB8838AFAAEA97A613EF93F8A4FA88A3A6904833AD53DB2A92212ABCAB40C6B4E8EF8D85F50988304259AFEE54502DDBB6285A9C51C4465190E58DE6992AF8E8C5AEACFFA195E1E2558BB7CD219C4F9772C83C39CD379D94767CF781BB1267BB6275CB763858286F18A5BD3A9B22B3E299122A7F6E29B44FFAC8A6D65203E2E251953F5D8E971424F0CDF4AFEA05B66B2A4238C488E8F647C4A3A56BD2805314709DF2DFBFD9F02ECC32F3585AE97900EF6094C71DA0A83ACDCA5900196BBA13C24598EC091487E58D8768F974F78EE5469A2E20BC24CDDAE021275D342BA54F4F7F3C2C23DE48CF22F705E0F8B5ABFDB90DA9FCB93684DCA21C42D939E2F65B3CEAC32FA8B0CBFC612CF9ED0B7A0B8B85B4CA51F1DF2F4C2846BA6A8535C24B42934ACD95B31AA6D6F1ACB47A5D1A49699F80AE140A1116B07B616DA0EC2060907E877A9AA57BA65B643529767E00357F925F909FBBE1BD81448BB0F214686A74F589921637211A1F79B400CA3189FAC8A1AD682DE86AB2B74E44E46424655E5F0074D31AD97C16DB77822FB5C0C64001E98D258CEBA587544D41C8E2B3AD27385E71233346556933094A1A05D2A5401DE38C4A4C0696FFDE9EB927A4AB93395AC22559377C6C7D08B750EE99C2F398B10C26E59B3D9A20A28F8EBF1DE6DD354A089B354AD330769003556FACA1C87A62D7B6C111B8653DEA086A626D7D8308A1F3E1269897F68F06BDE92F1914EA670025006AA15578F5FFCE5F8F5C566580A3AE2F983E503A80D8912BB7DAC136EE3C1D63C405B9F76DCC24A3E0D6CD029ACEB3A85A6669EBD0F7FAC3DAAFA2BB0A5C2A9BCCA7057C61DB3820F724931ACD714B99A29638609CB591EACE460E090FF00DA5014DE9FD7DF3B9FEAD1DFDB4EF2DE6AC651CA3C6659DBB9F00D8E37751047F31E1613BAD0F420576FBEC3ADA72ABA8D07E3EFB3ABFB292649F687C82F4A64F06DB9BCA87956F30E4C47725C44CA6AEF42158C4582A3615ED583B1712E9C8D36C63834A230F0D22C281895D5534A76560D98E3981EB46BEF7B5F6BCBB964A769D7111DA174E877437376C9377F1A2197A529E0BE3F850224546A537482332C92C40D6AF701A9CE616CC46C93CCFCEB11830C31E5AF01CBFCBCA800FD193F5DEAB1AC3BC6561BA6DF0D01F74793B952437B585210493FAB71BE46CFBE9AE402CC797D55D416FA617A718BE61F5F9F7B2B67075C5CF41071DE75FD4341C8EE5E153B225654938F465C45202542626247E7CABFF798FE0B7EC3DD960AEB95B0AD655D5EFF78729BBFC0899ED7C65276EB86D69E679E43E75232D3C6C03D5338C580FC316BC9941B7F59FFB53C76C2493957CCF4D69AC9DF14ED4FFBC1172F4B3F7BFB80832C1EF083B948B40C326DDB0684B384370265ABE166FDEC7B6E6BDBFE1271B535DEF77994011FBD6E56BF0ABE4A3F1672D7984700E1B99CA51A5D4079170D2D448CF3F08007253AA3ACE615A17811D190B2179D67B69FC9F71F3D3DA2364D419A5C05B11D92F4A132B3728856619FA54F4F7A1A8F140DCC2A72F1CD9A339D90C31261816A61AAEF02C2E3AB7F8FE631B4A615F49C648977471FB4A57EBA655D4398559628D92C3A3269F7797ECF784960D59E1CB527222583D263188D4C7FAA8AAB8761D74E6CE1EEF65A567F588FB31BA6F3EFB66F214C5A259422E11A73BFC73A4F86C4CD6E38086BDCBA7F9822219DED3B944A0A4EC2D18E2DB3C80DD0511323DE6F9E17C225159C5F973959A2FDB04541A4418D3B975ED702721BE2E9EDE5F5D64897FB7547B88BB57A4F284CB1BC51C52A30CA88A3DE397C3092074083C0596CF6FEEB98D9640A25BF48294EA5CEC9D408E66429D7992DA6683C44C94458AD2748C5B3127AD3B7AC16F63D5BF4B1B04A1FE7B89045DB44718500DF7FE83C39DE4EC2588E98A741196E34FD43E19B79A05FCF0FC6DD54F697B788AB05F6656A08143C3AAC5CF41D6E706A','2031-03-10 15:00:00.000051');
CREATE TABLE seats (
	shift_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	starts_at DATETIME NOT NULL, 
	ends_at DATETIME NOT NULL, 
	holder INTEGER, 
	held_for INTEGER, 
	held_until DATETIME, 
	cover_wanted BOOLEAN NOT NULL, 
	PRIMARY KEY (shift_id, number), 
	CONSTRAINT hold_has_expiry CHECK ((held_for IS NULL) = (held_until IS NULL)), 
	FOREIGN KEY(held_for) REFERENCES people (id), 
	FOREIGN KEY(holder) REFERENCES people (id), 
	CONSTRAINT seat_follows_shift FOREIGN KEY(shift_id, starts_at, ends_at) REFERENCES shifts (id, starts_at, ends_at) ON UPDATE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "seats" VALUES('FRI1',1,'2031-03-07 13:00:00.000000','2031-03-07 19:00:00.000000',2,NULL,NULL,0);
INSERT INTO "seats" VALUES('FRI2',1,'2031-03-07 21:00:00.000000','2031-03-08 03:00:00.000000',NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES('SAT1',1,'2031-03-08 13:00:00.000000','2031-03-08 19:00:00.000000',3,NULL,NULL,0);
INSERT INTO "seats" VALUES('SAT2',1,'2031-03-08 17:00:00.000000','2031-03-08 23:00:00.000000',NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES('SAT2',2,'2031-03-08 17:00:00.000000','2031-03-08 23:00:00.000000',NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES('SAT2',3,'2031-03-08 17:00:00.000000','2031-03-08 23:00:00.000000',NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES('SAT3',1,'2031-03-08 14:00:00.000000','2031-03-08 22:00:00.000000',NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES('SUN1',1,'2031-03-09 12:00:00.000000','2031-03-09 18:00:00.000000',NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES('THU1',1,'2031-03-06 13:00:00.000000','2031-03-06 19:00:00.000000',1,NULL,NULL,0);
INSERT INTO "seats" VALUES('TUE1',1,'2031-03-04 13:00:00.000000','2031-03-04 19:00:00.000000',3,NULL,NULL,0);
INSERT INTO "seats" VALUES('YOGA',1,'2031-03-10 23:00:00.000000','2031-03-11 00:00:00.000000',1,NULL,NULL,0);
CREATE TABLE shiftlock_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT shiftlock_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "shiftlock_version" VALUES('0005');
CREATE TABLE shifts (
	id VARCHAR NOT NULL, 
	folded_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	location VARCHAR NOT NULL, 
	starts_at DATETIME NOT NULL, 
	ends_at DATETIME NOT NULL, 
	imported VARCHAR NOT NULL, local_day DATE, local_time VARCHAR, price INTEGER, currency VARCHAR, 
	PRIMARY KEY (id), 
	CONSTRAINT shift_ends_after_start CHECK (ends_at > starts_at), 
	UNIQUE (folded_id), 
	CONSTRAINT shift_times UNIQUE (id, starts_at, ends_at)
);
INSERT INTO "shifts" VALUES('TUE1','tue1','Open','barista','Elm Street','2031-03-04 13:00:00.000000','2031-03-04 19:00:00.000000','[["Open", "barista", "Elm Street", "2031-03-04 13:00:00+00:00", "2031-03-04 19:00:00+00:00"], 1, []]','2031-03-04','07:00',NULL,NULL);
INSERT INTO "shifts" VALUES('THU1','thu1','Open','barista','Elm Street','2031-03-06 13:00:00.000000','2031-03-06 19:00:00.000000','[["Open", "barista", "Elm Street", "2031-03-06 13:00:00+00:00", "2031-03-06 19:00:00+00:00"], 1, [1]]','2031-03-06','07:00',NULL,NULL);
INSERT INTO "shifts" VALUES('FRI1','fri1','Open','barista','Elm Street','2031-03-07 13:00:00.000000','2031-03-07 19:00:00.000000','[["Open", "barista", "Elm Street", "2031-03-07 13:00:00+00:00", "2031-03-07 19:00:00+00:00"], 1, [2]]','2031-03-07','07:00',NULL,NULL);
INSERT INTO "shifts" VALUES('FRI2','fri2','Close','barista','Elm Street','2031-03-07 21:00:00.000000','2031-03-08 03:00:00.000000','[["Close", "barista", "Elm Street", "2031-03-07 21:00:00+00:00", "2031-03-08 03:00:00+00:00"], 1, []]','2031-03-07','15:00',NULL,NULL);
INSERT INTO "shifts" VALUES('SAT1','sat1','Open','barista','Elm Street','2031-03-08 13:00:00.000000','2031-03-08 19:00:00.000000','[["Open", "barista", "Elm Street", "2031-03-08 13:00:00+00:00", "2031-03-08 19:00:00+00:00"], 1, []]','2031-03-08','07:00',NULL,NULL);
INSERT INTO "shifts" VALUES('SAT2','sat2','Mid','barista','Elm Street','2031-03-08 17:00:00.000000','2031-03-08 23:00:00.000000','[["Mid", "barista", "Elm Street", "2031-03-08 17:00:00+00:00", "2031-03-08 23:00:00+00:00"], 3, []]','2031-03-08','11:00',NULL,NULL);
INSERT INTO "shifts" VALUES('SAT3','sat3','Prep','cook','Riverside','2031-03-08 14:00:00.000000','2031-03-08 22:00:00.000000','[["Prep", "cook", "Riverside", "2031-03-08 14:00:00+00:00", "2031-03-08 22:00:00+00:00"], 1, []]','2031-03-08','08:00',NULL,NULL);
INSERT INTO "shifts" VALUES('SUN1','sun1','Open','barista','Elm Street','2031-03-09 12:00:00.000000','2031-03-09 18:00:00.000000','[["Open", "barista", "Elm Street", "2031-03-09 12:00:00+00:00", "2031-03-09 18:00:00+00:00"], 1, []]','2031-03-09','07:00',NULL,NULL);
INSERT INTO "shifts" VALUES('YOGA','yoga','Yoga','','','2031-03-10 23:00:00.000000','2031-03-11 00:00:00.000000','[["Yoga", "", "", "2031-03-10 23:00:00+00:00", "2031-03-11 00:00:00+00:00"], 1, [], 1250, "USD"]','2031-03-10','18:00',1250,'USD');
CREATE TABLE time_off (
	id INTEGER NOT NULL, 
	person_id INTEGER NOT NULL, 
	starts_at DATETIME NOT NULL, 
	ends_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(person_id) REFERENCES people (id)
);
INSERT INTO "time_off" VALUES(1,1,'2031-04-01 05:00:00.000000','2031-04-02 05:00:00.000000');
INSERT INTO "time_off" VALUES(2,1,'2031-04-02 05:00:00.000000','2031-04-03 05:00:00.000000');
CREATE TABLE waitlist (
	shift_id VARCHAR NOT NULL, 
	person_id INTEGER NOT NULL, 
	place INTEGER, 
	PRIMARY KEY (shift_id, person_id), 
	FOREIGN KEY(person_id) REFERENCES people (id), 
	FOREIGN KEY(shift_id) REFERENCES shifts (id)
);
INSERT INTO "waitlist" VALUES('SAT1',4,3);
CREATE INDEX attempts_by_person ON attempts (person_id, at);
CREATE INDEX ix_attempts_message_id ON attempts (message_id);
CREATE INDEX history_by_actor ON history (actor_id, at);
CREATE INDEX history_by_person ON history (person_id, at);
CREATE INDEX ix_history_shift_id ON history (shift_id);
CREATE INDEX inbox_model_calls ON inbox (sender, reading_until) WHERE reading_until IS NOT NULL;
CREATE INDEX inbox_undecided ON inbox (id) WHERE outcome IS NULL;
CREATE INDEX ix_inbox_received_at ON inbox (received_at);
CREATE INDEX ix_outbox_message_id ON outbox (message_id);
CREATE INDEX outbox_by_person ON outbox (person_id, id);
CREATE INDEX outbox_failed ON outbox (id) WHERE state = 'failed';
CREATE INDEX outbox_queues ON outbox (recipient, id) WHERE finished_at IS NULL;
CREATE INDEX outbox_waiting ON outbox (route, id) WHERE finished_at IS NULL;
CREATE INDEX ix_questions_asked ON questions (asked);
CREATE INDEX ix_questions_asker ON questions (asker);
CREATE INDEX questions_due ON questions (due_at) WHERE closed_at IS NULL;
CREATE INDEX ix_sealed_expires_at ON sealed (expires_at);
CREATE INDEX ix_sealed_person_id ON sealed (person_id);
CREATE INDEX ix_shifts_starts_at ON shifts (starts_at);
CREATE INDEX shift_words ON shifts (name, role, location);
CREATE INDEX seats_by_holder ON seats (holder, ends_at);
CREATE INDEX ix_time_off_person_id ON time_off (person_id);
CREATE TRIGGER one_place_at_a_time AFTER UPDATE OF holder, starts_at, ends_at ON seats
WHEN NEW.holder IS NOT NULL AND 1 < (
    SELECT count(*) FROM seats WHERE holder = NEW.holder
        AND ends_at > substr(NEW.starts_at, 1, 10)
        AND julianday(ends_at) > julianday(NEW.starts_at)
        AND julianday(starts_at) < julianday(NEW.ends_at))
BEGIN SELECT RAISE(ABORT, 'one_place_at_a_time: this person holds an overlapping seat'); END;
CREATE TRIGGER new_seat_is_checked AFTER INSERT ON seats
BEGIN
    UPDATE seats SET starts_at = NEW.starts_at WHERE shift_id = NEW.shift_id AND number = NEW.number;
END;
CREATE TRIGGER taken_seat_is_not_overwritten BEFORE UPDATE ON seats
WHEN (OLD.holder IS NOT NULL AND NEW.holder <> OLD.holder)
    OR NEW.shift_id <> OLD.shift_id OR NEW.number <> OLD.number
BEGIN SELECT RAISE(ABORT, 'taken_seat_is_not_overwritten: this seat is taken; free it first'); END;
CREATE TRIGGER taken_seat_is_not_deleted BEFORE DELETE ON seats WHEN OLD.holder IS NOT NULL
BEGIN SELECT RAISE(ABORT, 'taken_seat_is_not_deleted: this seat is taken; free it first'); END;
CREATE TRIGGER taken_seat_is_not_replaced BEFORE INSERT ON seats
WHEN EXISTS (
    SELECT 1 FROM seats WHERE shift_id = NEW.shift_id AND number = NEW.number AND holder IS NOT NULL)
BEGIN SELECT RAISE(ABORT, 'taken_seat_is_not_replaced: this seat is taken; free it first'); END;
CREATE TRIGGER seat_has_its_shifts_times BEFORE UPDATE OF starts_at, ends_at ON seats
WHEN NOT EXISTS (
    SELECT 1 FROM shifts WHERE id = NEW.shift_id AND starts_at = NEW.starts_at AND ends_at = NEW.ends_at)
BEGIN SELECT RAISE(ABORT, 'seat_follows_shift: a seat has the times of its shift'); END;
CREATE TRIGGER seat_follows_moved_shift AFTER UPDATE OF starts_at, ends_at ON shifts
BEGIN
    UPDATE seats SET starts_at = NEW.starts_at, ends_at = NEW.ends_at WHERE shift_id = NEW.id;
END;
CREATE TRIGGER seat_follows_replaced_shift AFTER INSERT ON shifts
BEGIN
    UPDATE seats SET starts_at = NEW.starts_at, ends_at = NEW.ends_at WHERE shift_id = NEW.id;
END;
CREATE TRIGGER shift_with_seats_is_not_deleted BEFORE DELETE ON shifts
WHEN EXISTS (SELECT 1 FROM seats WHERE shift_id = OLD.id)
BEGIN SELECT RAISE(ABORT, 'seat_follows_shift: this shift has seats'); END;
CREATE INDEX ix_hubspot_links_due ON hubspot_links (due);
CREATE INDEX ix_hubspot_links_waiting_since ON hubspot_links (waiting_since);
CREATE INDEX ix_hubspot_links_record_id ON hubspot_links (record_id);
CREATE INDEX ix_hubspot_links_troubled ON hubspot_links (troubled);
CREATE INDEX ix_shifts_local_day ON shifts (local_day);
CREATE INDEX attempts_by_shift ON attempts (shift_id, outcome, person_id, action, message_id, at, id);
CREATE INDEX history_seated ON history (shift_id, person_id, at, message_id) WHERE kind = 'assigned';
CREATE INDEX outbox_authors ON outbox (message_id, person_id) WHERE kind = 'reply';
CREATE INDEX questions_for_humans ON questions (message_id) WHERE kind IN ('review', 'approval');
CREATE INDEX questions_answered ON questions (closed_at) WHERE state = 'answered';
CREATE INDEX inbox_with_text ON inbox (received_at) WHERE text <> '';
CREATE VIEW shift_facts AS
SELECT id AS shift, name, role, location, starts_at, local_day AS day, (CAST(strftime('%w', local_day) AS integer) + 6) % 7 + 1 AS weekday,
    local_time AS time, CAST(substr(local_time, 1, 2) AS integer) AS hour
FROM shifts;
CREATE VIEW attempt_facts AS
SELECT a.id, a.at, a.action, a.shift_id, a.person_id, a.source, a.outcome, a.reason,
    CASE WHEN a.action NOT IN ('take', 'swap') OR a.outcome = 'refused' THEN 0
    -- The coordinator has settled a review, which someone else may have written.
    WHEN a.message_id IS NULL THEN coalesce((
        SELECT 0 FROM questions q
        WHERE q.closed_at = a.at AND q.kind = 'review' AND q.state = 'answered'
            AND q.asker <> a.person_id
        LIMIT 1
    ), 1)
    -- A reply goes to the author. If that is someone else, it is a manager, or a yes to a trade.
    ELSE coalesce((
        SELECT coalesce((
            SELECT 1 FROM questions q
            WHERE q.closed_at = a.at AND q.kind = 'consent' AND q.asker = a.person_id
                AND q.state = 'answered' AND q.closed_by = r.person_id
            LIMIT 1
        ), 0)
        FROM outbox r
        WHERE r.message_id = a.message_id AND r.kind = 'reply' AND r.person_id <> a.person_id
        LIMIT 1
    ), 1) END AS claim,
    -- The messages of one batch share a time, and follow their ids.
    CASE WHEN a.outcome <> 'taken' THEN 0 ELSE coalesce((
        SELECT 1 FROM history h
        WHERE h.shift_id = a.shift_id AND h.person_id = a.person_id AND h.kind = 'assigned'
            AND (h.at > a.at OR (h.at = a.at AND h.message_id > a.message_id))
        LIMIT 1
    ), 0) END AS got_later
FROM attempts a;
CREATE VIEW report_attempts AS
SELECT a.id AS attempt, a.at, s.*, a.person_id,
    (SELECT email FROM people WHERE id = a.person_id) AS person,
    a.action, a.source, a.outcome, a.reason, a.claim, a.got_later
FROM shift_facts s JOIN attempt_facts a ON a.shift_id = s.shift;
CREATE VIEW report_contested AS
SELECT s.*,
    (SELECT count(*) FROM seats WHERE shift_id = s.shift) AS seats,
    (SELECT count(DISTINCT person_id) FROM attempt_facts
        WHERE shift_id = s.shift AND claim = 1) AS wanted,
    (SELECT count(DISTINCT person_id) FROM attempt_facts
        WHERE shift_id = s.shift AND outcome = 'confirmed' AND claim = 1) AS won,
    (SELECT count(DISTINCT person_id) FROM attempt_facts
        WHERE shift_id = s.shift AND outcome = 'taken' AND claim = 1) AS lost,
    (SELECT count(DISTINCT person_id) FROM attempt_facts
        WHERE shift_id = s.shift AND outcome = 'taken' AND claim = 1 AND got_later = 0) AS missed
FROM shift_facts s
WHERE (SELECT 1 FROM attempt_facts
    WHERE shift_id = s.shift AND outcome = 'taken' AND claim = 1 LIMIT 1) IS NOT NULL;
CREATE VIEW report_missed_out AS
SELECT s.*, a.person_id,
    (SELECT email FROM people WHERE id = a.person_id) AS person,
    (SELECT name FROM people WHERE id = a.person_id) AS person_name
FROM shift_facts s JOIN attempt_facts a ON a.shift_id = s.shift
WHERE a.outcome = 'taken' AND a.got_later = 0 AND a.claim = 1 AND (
    SELECT 1 FROM attempt_facts again
    WHERE again.shift_id = a.shift_id AND again.outcome = 'taken'
        AND again.person_id = a.person_id AND again.id > a.id AND again.claim = 1
    LIMIT 1) IS NULL;
CREATE VIEW report_fill_rate AS
SELECT counted.*, seats - filled AS empty,
    CAST(round(1.0 * filled / nullif(seats, 0), 3) AS double precision) AS fill_rate
FROM (
    SELECT s.*,
        (SELECT count(*) FROM seats WHERE shift_id = s.shift) AS seats,
        (SELECT count(holder) FROM seats WHERE shift_id = s.shift) AS filled
    FROM shift_facts s
) AS counted
WHERE seats > 0;
CREATE VIEW report_time_to_answer AS
SELECT m.id AS message, m.received_at, m.source, m.outcome,
    CAST(round((julianday(m.decided_at) - julianday(m.received_at)) * 86400, 3) AS double precision) AS seconds,
    coalesce((
        SELECT 1 FROM questions q
        WHERE q.message_id = m.id AND q.kind IN ('review', 'approval') AND (q.with_coordinator
            OR (q.state = 'answered' AND coalesce(q.closed_by, 0) <> coalesce(q.asker, -1)))
        LIMIT 1
    ), 0) AS needed_human,
    (SELECT s.role FROM attempts a JOIN shifts s ON s.id = a.shift_id
        WHERE a.message_id = m.id ORDER BY a.id LIMIT 1) AS role,
    (SELECT s.location FROM attempts a JOIN shifts s ON s.id = a.shift_id
        WHERE a.message_id = m.id ORDER BY a.id LIMIT 1) AS location
FROM inbox m
WHERE m.outcome <> 'ignored';
CREATE INDEX ix_checkouts_due_at ON checkouts (due_at);
CREATE INDEX checkouts_by_shift ON checkouts (shift_id) WHERE state <> 'closed';
CREATE INDEX checkouts_by_person ON checkouts (person_id) WHERE state <> 'closed';
CREATE INDEX ix_payments_state ON payments (state);
CREATE INDEX ix_payments_due_at ON payments (due_at);
CREATE INDEX ix_payments_shift_id ON payments (shift_id);
CREATE INDEX ix_payment_events_charge ON payment_events (charge);
CREATE INDEX events_waiting ON payment_events (received_at) WHERE applied_at IS NULL;
COMMIT;
