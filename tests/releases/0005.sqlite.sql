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
INSERT INTO "attempts" VALUES(4,'2031-03-03 15:00:00.000028','take','SAT1',4,'taken','full',3,'cli');
INSERT INTO "attempts" VALUES(5,'2031-03-03 15:00:00.000034','swap','THU1',2,'pending','',5,'cli');
INSERT INTO "attempts" VALUES(6,'2031-03-03 15:00:00.000068','take','TUE1',3,'confirmed','',8,'cli');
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
INSERT INTO "checkouts" VALUES('shiftlock-ec504121900e4de1b97cbfc9','YOGA',1,'{"actions": [{"verb": "take", "person": 1, "shift": "YOGA", "for_shift": null, "colleague": null, "anyone": false, "agreed": false, "relieves": null}], "asker": 1, "approved": false, "override": false, "paid": false}',1250,'USD','ba0ca167dcd5746a','closed','stripe','cs_test_aa02147344f0f5','https://pay.example/cs_test_aa02147344f0f5','cli','','2031-03-03 15:00:00.000005','2031-03-03 15:35:00.000005',1,'2031-03-03 15:05:00.000018','{"mode": "payment", "client_reference_id": "shiftlock-ec504121900e4de1b97cbfc9", "payment_intent_data": {"metadata": {"shiftlock_key": "shiftlock-ec504121900e4de1b97cbfc9"}}, "line_items": [{"quantity": 1, "price_data": {"currency": "usd", "unit_amount": 1250, "product_data": {"name": "Monday 10 March 2031, 18:00 to 19:00 CDT, Yoga [YOGA]"}}}], "expires_at": 1930318500, "success_url": "https://shop.example/thanks", "allowed_payment_method_types": ["card"], "adaptive_pricing": {"enabled": false}, "managed_payments": {"enabled": false}}',NULL);
CREATE TABLE connector_state (
	connector VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	value JSON NOT NULL, 
	PRIMARY KEY (connector, "key")
);
INSERT INTO "connector_state" VALUES('desk','feed afc49c7b42444b730c9f201283333f1d47d27d4b0ff56932c674e01a7c9fa4e3','{"person": 1, "until": null}');
INSERT INTO "connector_state" VALUES('hubspot','installation','"9d39f88e"');
INSERT INTO "connector_state" VALUES('hubspot','lease','"06c9bfd9b0414a2285e56ab48d9b3e4d"');
INSERT INTO "connector_state" VALUES('hubspot','compared','"2031-03-03T15:00:00.000048+00:00"');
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
INSERT INTO "history" VALUES(14,'2031-03-03 15:00:00.000068','assigned','TUE1',3,3,8,'cli','');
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
INSERT INTO "hubspot_links" VALUES('TUE1',1,'1001',1,0,'2031-03-03 15:00:00.000068','2031-03-03T15:00:00+00:00 f691c8e4','{"shift_id":"TUE1","number":1,"record_id":"1001","due":true,"waiting_since":"2031-03-03T15:00:00.000068Z","stands_for":"3 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-04T13:00:00.000Z'', ''end'': ''2031-03-04T19:00:00.000Z''}","value":null,"sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-04T13:00:00.000Z"],"end":["2031-03-04T19:00:00.000Z"],"holder":["(open) [k6d896f5c]"],"seat":["9d39f88e/TUE1/1"]},"seen":{"holder":["1930316400.000 d7456d96 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 6545d432 1"],"end":["1930316400.000 8f723c53 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 f691c8e4","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('THU1',1,'1002',0,0,NULL,'2031-03-03T15:00:00+00:00 c7ca6c11','{"shift_id":"THU1","number":1,"record_id":"1002","due":false,"waiting_since":null,"stands_for":"1 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-06T13:00:00.000Z'', ''end'': ''2031-03-06T19:00:00.000Z''}","value":"ana@example.com [kf4396fed]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-06T13:00:00.000Z"],"end":["2031-03-06T19:00:00.000Z"],"holder":["ana@example.com [kf4396fed]"],"seat":["9d39f88e/THU1/1"]},"seen":{"holder":["1930316400.000 fde6778 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 cdc365a3 1"],"end":["1930316400.000 27f48dc2 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 c7ca6c11","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('FRI1',1,'1003',0,0,NULL,'2031-03-03T15:00:00+00:00 d1e9b5ae','{"shift_id":"FRI1","number":1,"record_id":"1003","due":false,"waiting_since":null,"stands_for":"2 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-07T13:00:00.000Z'', ''end'': ''2031-03-07T19:00:00.000Z''}","value":"ben@example.com [kfe5afbaa]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-07T13:00:00.000Z"],"end":["2031-03-07T19:00:00.000Z"],"holder":["ben@example.com [kfe5afbaa]"],"seat":["9d39f88e/FRI1/1"]},"seen":{"holder":["1930316400.000 2ee1ad1d 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 7438be4b 1"],"end":["1930316400.000 9e0f562a 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 d1e9b5ae","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('FRI2',1,'1004',0,0,NULL,'2031-03-03T15:00:00+00:00 62b8040b','{"shift_id":"FRI2","number":1,"record_id":"1004","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Close'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-07T21:00:00.000Z'', ''end'': ''2031-03-08T03:00:00.000Z''}","value":"(open) [kd5a59438]","sent":{"name":["Close"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-07T21:00:00.000Z"],"end":["2031-03-08T03:00:00.000Z"],"holder":["(open) [kd5a59438]"],"seat":["9d39f88e/FRI2/1"]},"seen":{"holder":["1930316400.000 6d7433f4 1"],"name":["1930316400.000 d2c0aec0 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 25c94c1a 1"],"end":["1930316400.000 fd26a453 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 62b8040b","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('SAT1',1,'1005',0,0,NULL,'2031-03-03T15:00:00+00:00 715dd75a','{"shift_id":"SAT1","number":1,"record_id":"1005","due":false,"waiting_since":null,"stands_for":"3 {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T13:00:00.000Z'', ''end'': ''2031-03-08T19:00:00.000Z''}","value":"cleo@example.com [k43908a3a]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T13:00:00.000Z"],"end":["2031-03-08T19:00:00.000Z"],"holder":["cleo@example.com [k43908a3a]"],"seat":["9d39f88e/SAT1/1"]},"seen":{"holder":["1930316400.000 39476ce 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 20b07dd6 1"],"end":["1930316400.000 ca8795b7 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 715dd75a","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('SAT3',1,'1006',0,0,NULL,'2031-03-03T15:00:00+00:00 fd7103c4','{"shift_id":"SAT3","number":1,"record_id":"1006","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Prep'', ''role'': ''cook'', ''location'': ''Riverside'', ''start'': ''2031-03-08T14:00:00.000Z'', ''end'': ''2031-03-08T22:00:00.000Z''}","value":"(open) [k939a39d8]","sent":{"name":["Prep"],"role":["cook"],"location":["Riverside"],"start":["2031-03-08T14:00:00.000Z"],"end":["2031-03-08T22:00:00.000Z"],"holder":["(open) [k939a39d8]"],"seat":["9d39f88e/SAT3/1"]},"seen":{"holder":["1930316400.000 7e0a892a 1"],"name":["1930316400.000 f5b3825e 1"],"role":["1930316400.000 7359c454 1"],"location":["1930316400.000 235fca30 1"],"start":["1930316400.000 54289459 1"],"end":["1930316400.000 6df5d77 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 fd7103c4","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('SAT2',1,'1007',0,0,NULL,'2031-03-03T15:00:00+00:00 34dbf3e3','{"shift_id":"SAT2","number":1,"record_id":"1007","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Mid'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T17:00:00.000Z'', ''end'': ''2031-03-08T23:00:00.000Z''}","value":"(open) [k17cc4804]","sent":{"name":["Mid"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T17:00:00.000Z"],"end":["2031-03-08T23:00:00.000Z"],"holder":["(open) [k17cc4804]"],"seat":["9d39f88e/SAT2/1"]},"seen":{"holder":["1930316400.000 4669402f 1"],"name":["1930316400.000 79e3b22e 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 23b646a9 1"],"end":["1930316400.000 9d7a1118 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 34dbf3e3","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('SAT2',2,'1008',0,0,NULL,'2031-03-03T15:00:00+00:00 458f69e0','{"shift_id":"SAT2","number":2,"record_id":"1008","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Mid'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T17:00:00.000Z'', ''end'': ''2031-03-08T23:00:00.000Z''}","value":"(open) [ke36fe7bb]","sent":{"name":["Mid"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T17:00:00.000Z"],"end":["2031-03-08T23:00:00.000Z"],"holder":["(open) [ke36fe7bb]"],"seat":["9d39f88e/SAT2/2"]},"seen":{"holder":["1930316400.000 1274ff2d 1"],"name":["1930316400.000 79e3b22e 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 23b646a9 1"],"end":["1930316400.000 9d7a1118 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 458f69e0","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('SAT2',3,'1009',0,0,NULL,'2031-03-03T15:00:00+00:00 ebd749a4','{"shift_id":"SAT2","number":3,"record_id":"1009","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Mid'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-08T17:00:00.000Z'', ''end'': ''2031-03-08T23:00:00.000Z''}","value":"(open) [k1c253841]","sent":{"name":["Mid"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-08T17:00:00.000Z"],"end":["2031-03-08T23:00:00.000Z"],"holder":["(open) [k1c253841]"],"seat":["9d39f88e/SAT2/3"]},"seen":{"holder":["1930316400.000 2e3473 1"],"name":["1930316400.000 79e3b22e 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 23b646a9 1"],"end":["1930316400.000 9d7a1118 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 ebd749a4","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('SUN1',1,'1010',0,0,NULL,'2031-03-03T15:00:00+00:00 afc468c6','{"shift_id":"SUN1","number":1,"record_id":"1010","due":false,"waiting_since":null,"stands_for":"None {''name'': ''Open'', ''role'': ''barista'', ''location'': ''Elm Street'', ''start'': ''2031-03-09T12:00:00.000Z'', ''end'': ''2031-03-09T18:00:00.000Z''}","value":"(open) [k60256432]","sent":{"name":["Open"],"role":["barista"],"location":["Elm Street"],"start":["2031-03-09T12:00:00.000Z"],"end":["2031-03-09T18:00:00.000Z"],"holder":["(open) [k60256432]"],"seat":["9d39f88e/SUN1/1"]},"seen":{"holder":["1930316400.000 13b2d811 1"],"name":["1930316400.000 4422c9a 1"],"role":["1930316400.000 a0806e5e 1"],"location":["1930316400.000 e39d2d99 1"],"start":["1930316400.000 2eeea51 1"],"end":["1930316400.000 e8d90230 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 afc468c6","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
INSERT INTO "hubspot_links" VALUES('YOGA',1,'1011',0,0,NULL,'2031-03-03T15:00:00+00:00 b91dbced','{"shift_id":"YOGA","number":1,"record_id":"1011","due":false,"waiting_since":null,"stands_for":"1 {''name'': ''Yoga'', ''role'': '''', ''location'': '''', ''start'': ''2031-03-10T23:00:00.000Z'', ''end'': ''2031-03-11T00:00:00.000Z''}","value":"ana@example.com [keeee3158]","sent":{"name":["Yoga"],"start":["2031-03-10T23:00:00.000Z"],"end":["2031-03-11T00:00:00.000Z"],"holder":["ana@example.com [keeee3158]"],"seat":["9d39f88e/YOGA/1"]},"seen":{"holder":["1930316400.000 701e3867 1"],"name":["1930316400.000 c4c3bf87 1"],"role":[],"location":[],"start":["1930316400.000 fc9b4c0e 1"],"end":["1930316400.000 52a2f05d 1"],"owner":[]},"version":"2031-03-03T15:00:00+00:00 b91dbced","edit":{},"edited_at":null,"dictated_at":null,"missing_since":null,"gone":false,"discarded":false,"former":[],"refused":{}}');
CREATE TABLE hubspot_parcels (
	id INTEGER NOT NULL, 
	message_id INTEGER, 
	parcel VARCHAR NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "hubspot_parcels" VALUES(1,8,'{"id":1,"made_at":"2031-03-03T15:00:00.000068Z","needs":"2031-03-03T15:00:00.000068Z","moves":[[3,"TUE1",true]],"shifts":["TUE1"],"notices":[["reply",3,"You''re on: Tuesday 4 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [TUE1].",8,null,null,false,null,"cli",false,[["TUE1",true]],null]],"message_id":8,"outcome":"confirmed","told_to_wait":false}');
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
INSERT INTO "inbox" VALUES(1,'direct:e6e7afd6243d41b7b74115090dc15530','99a31b2cc32381f9c8cc364cda51f12b3e3e2a56e37e2f38b6d5b2701c9b1c28','cli','ana@example.com','take YOGA','2031-03-03 15:00:00.000004','2031-03-03 15:00:00.000004',NULL,NULL,NULL,'pending','[{"action": "take", "person": "ana@example.com", "shift": "YOGA"}]','A seat is held for you: Monday 10 March 2031, 18:00 to 19:00 CDT, Yoga, 12.50 USD [YOGA].
It is yours once you pay 12.50 USD, by Monday 3 March 2031, 09:35 CST. Reply "withdraw YOGA" to let it go.
https://pay.example/cs_test_aa02147344f0f5','2031-03-03 15:00:00.000005','https://pay.example/cs_test_aa02147344f0f5');
INSERT INTO "inbox" VALUES(2,'direct:3fdc83fd5b854a7abc6f2a7a3a737aa3','2ace7cdb74bdba1d98619e0e7f75c13c07fa2c26b82def192c4aeba2d39f77ce','cli','cleo@example.com','Can I take SAT1? Merci, à bientôt 👋','2031-03-03 15:00:00.000024','2031-03-03 15:00:00.000024',NULL,NULL,NULL,'confirmed','[{"action": "take", "person": "cleo@example.com", "shift": "SAT1"}]','You''re on: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].','2031-03-03 15:00:00.000025',NULL);
INSERT INTO "inbox" VALUES(3,'direct:fc8a1bcd9c9d42cb8fd7c889f30b8043','1013013df3e7673ec7377e2c80a94c0974b38a2fdac91eedf24cdf5e615d7098','cli','dev@example.com','take SAT1','2031-03-03 15:00:00.000027','2031-03-03 15:00:00.000027',NULL,NULL,NULL,'taken','[{"action": "take", "person": "dev@example.com", "shift": "SAT1"}]','Sorry, this shift is already taken: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].
These are open to you; reply "take SAT3" for the first:
- Saturday 8 March 2031, 08:00 to 16:00 CST, Prep (cook) at Riverside [SAT3]
- Saturday 8 March 2031, 11:00 to 17:00 CST, Mid (barista) at Elm Street [SAT2]
- Friday 7 March 2031, 15:00 to 21:00 CST, Close (barista) at Elm Street [FRI2]
Reply "waitlist" to be offered a seat if one comes free.','2031-03-03 15:00:00.000028',NULL);
INSERT INTO "inbox" VALUES(4,'direct:c99b21be914e4fa3a3077c7d487a4aec','d29b7c179eb7e869b5af0f0f1c9bff77d69adbd3e3827d90a3cc03ae41b3642f','cli','dev@example.com','waitlist','2031-03-03 15:00:00.000030','2031-03-03 15:00:00.000030',NULL,NULL,NULL,'answered','[]','You''re number 1 on the waitlist for Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].','2031-03-03 15:00:00.000031',NULL);
INSERT INTO "inbox" VALUES(5,'direct:ff3fc22d9e6844e796291eb8faf4d5e8','6310edcebcbfa9099e9fab735f44126252c4a9f304025ec3703354be094df5c8','cli','ben@example.com','swap FRI1 for THU1','2031-03-03 15:00:00.000033','2031-03-03 15:00:00.000033',NULL,NULL,NULL,'pending','[{"action": "swap", "person": "ben@example.com", "shift": "FRI1", "for_shift": "THU1"}]','I''ve asked Ana Silva and will tell you by Tuesday 4 March 2031, 09:00 CST. Nothing changes until then.
You still have: Friday 7 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [FRI1].','2031-03-03 15:00:00.000034',NULL);
INSERT INTO "inbox" VALUES(6,'direct:b8254c9d44eb43a0bf4d7ee174392e1e','3ca79e78210795a63280fb60f9df0ebe50efd8a0c626a198f71284f641b0aeb8','cli','emil@example.com','I''m sick today','2031-03-03 15:00:00.000036','2031-03-03 15:00:00.000036',NULL,NULL,NULL,'review','[]','I can''t find a shift that fits, so I''ve changed nothing and passed it to the coordinator.','2031-03-03 15:00:00.000037',NULL);
INSERT INTO "inbox" VALUES(7,'direct:1ee936bb6c3047eaa495a7457895278c','f47c9d2116ff033429f6cc0daf1e2a2fa9edfa61173a1e48372b15f203c312b1','cli','ana@example.com','about that thing; it''s 100% ''fine'' \ --','2031-03-03 15:00:00.000039','2031-03-03 15:00:00.000039',NULL,NULL,NULL,'review','[]','I''m not sure what you are asking for, so I''ve changed nothing and passed it to the coordinator.','2031-03-03 15:00:00.000040',NULL);
INSERT INTO "inbox" VALUES(8,'direct:0f72f98321364292a253d11f9975f606','c8310344912513c59e7a8639b34682c9eb3293e60c4a134624b9b9b07004bf56','cli','cleo@example.com','take TUE1','2031-03-03 15:00:00.000067','2031-03-03 15:00:00.000067',NULL,NULL,NULL,'pending','[{"action": "take", "person": "cleo@example.com", "shift": "TUE1"}]',NULL,'2031-03-03 15:00:00.000068',NULL);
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
It is yours once you pay 12.50 USD, by Monday 3 March 2031, 09:35 CST. Reply "withdraw YOGA" to let it go.
https://pay.example/cs_test_aa02147344f0f5',1,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000012','cli','person 1',NULL,0,NULL,'sent',0,'2031-03-03 15:00:00.000012',NULL,'2031-03-03 15:00:00.000013','https://pay.example/cs_test_aa02147344f0f5');
INSERT INTO "outbox" VALUES(2,'notice',1,'Thanks, your payment of 12.50 USD has arrived.
You''re on: Monday 10 March 2031, 18:00 to 19:00 CDT, Yoga, 12.50 USD [YOGA].',NULL,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000018','any','person 1',NULL,0,'[["YOGA", true]]','waiting',0,'2031-03-03 15:00:00.000018',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(3,'reply',3,'You''re on: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].',2,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000025','cli','person 3',NULL,0,'[["SAT1", true]]','sent',0,'2031-03-03 15:00:00.000025',NULL,'2031-03-03 15:00:00.000026',NULL);
INSERT INTO "outbox" VALUES(4,'reply',4,'Sorry, this shift is already taken: Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].
These are open to you; reply "take SAT3" for the first:
- Saturday 8 March 2031, 08:00 to 16:00 CST, Prep (cook) at Riverside [SAT3]
- Saturday 8 March 2031, 11:00 to 17:00 CST, Mid (barista) at Elm Street [SAT2]
- Friday 7 March 2031, 15:00 to 21:00 CST, Close (barista) at Elm Street [FRI2]
Reply "waitlist" to be offered a seat if one comes free.',3,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000028','cli','person 4',NULL,1,NULL,'sent',0,'2031-03-03 15:00:00.000028',NULL,'2031-03-03 15:00:00.000029',NULL);
INSERT INTO "outbox" VALUES(5,'reply',4,'You''re number 1 on the waitlist for Saturday 8 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [SAT1].',4,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000031','cli','person 4',NULL,0,NULL,'sent',0,'2031-03-03 15:00:00.000031',NULL,'2031-03-03 15:00:00.000032',NULL);
INSERT INTO "outbox" VALUES(6,'question',1,'Ben Okoro would like to trade. You would give Thursday 6 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [THU1] and get Friday 7 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [FRI1].
Reply "yes" or "no" by Tuesday 4 March 2031, 09:00 CST.',5,1,NULL,0,NULL,'2031-03-03 15:00:00.000034','any','person 1',NULL,0,NULL,'waiting',0,'2031-03-03 15:00:00.000034',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(7,'reply',2,'I''ve asked Ana Silva and will tell you by Tuesday 4 March 2031, 09:00 CST. Nothing changes until then.
You still have: Friday 7 March 2031, 07:00 to 13:00 CST, Open (barista) at Elm Street [FRI1].',5,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000034','cli','person 2',NULL,0,NULL,'sent',0,'2031-03-03 15:00:00.000034',NULL,'2031-03-03 15:00:00.000035',NULL);
INSERT INTO "outbox" VALUES(8,'alert',NULL,'Review 2, from Emil Weiss: I can''t find a shift that fits.',6,2,NULL,0,NULL,'2031-03-03 15:00:00.000037','any','coordinator',NULL,0,NULL,'waiting',0,'2031-03-03 15:00:00.000037',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(9,'reply',5,'I can''t find a shift that fits, so I''ve changed nothing and passed it to the coordinator.',6,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000037','cli','person 5',NULL,1,NULL,'sent',0,'2031-03-03 15:00:00.000037',NULL,'2031-03-03 15:00:00.000038',NULL);
INSERT INTO "outbox" VALUES(10,'alert',NULL,'Review 3, from Ana Silva: I''m not sure what you are asking for.',7,3,NULL,0,NULL,'2031-03-03 15:00:00.000040','any','coordinator',NULL,0,NULL,'waiting',0,'2031-03-03 15:00:00.000040',NULL,NULL,NULL);
INSERT INTO "outbox" VALUES(11,'reply',1,'I''m not sure what you are asking for, so I''ve changed nothing and passed it to the coordinator.',7,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000040','cli','person 1',NULL,1,NULL,'sent',0,'2031-03-03 15:00:00.000040',NULL,'2031-03-03 15:00:00.000041',NULL);
INSERT INTO "outbox" VALUES(12,'notice',1,'Time off is recorded: Tuesday 1 April 2031 to Wednesday 2 April 2031.',NULL,NULL,NULL,0,NULL,'2031-03-03 15:00:00.000042','any','person 1',NULL,0,NULL,'waiting',0,'2031-03-03 15:00:00.000042',NULL,NULL,NULL);
CREATE TABLE payment_events (
	id VARCHAR NOT NULL, 
	news VARCHAR NOT NULL, 
	checkout_key VARCHAR, 
	charge VARCHAR, 
	received_at DATETIME NOT NULL, 
	applied_at DATETIME, 
	PRIMARY KEY (id)
);
INSERT INTO "payment_events" VALUES('evt_f9f6cf1ea7b96d','{"key":"shiftlock-ec504121900e4de1b97cbfc9","id":"cs_test_aa02147344f0f5","url":"","closed":true,"charges":[{"id":"pi_633b3a8ab6fc7f","amount":1250,"currency":"USD"}]}','shiftlock-ec504121900e4de1b97cbfc9','pi_633b3a8ab6fc7f','2031-03-03 15:00:00.000016','2031-03-03 15:00:00.000019');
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
INSERT INTO "payments" VALUES('pi_633b3a8ab6fc7f','shiftlock-ec504121900e4de1b97cbfc9',1,'YOGA',1,'seated',1250,'USD','stripe','','','','pending','2031-03-03 15:00:00.000018','2031-03-03 15:00:00.000018',NULL);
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
INSERT INTO "questions" VALUES(1,'consent',2,1,5,'[{"actions": [{"verb": "swap", "person": 2, "shift": "FRI1", "for_shift": "THU1", "colleague": 1, "anyone": false, "agreed": false, "relieves": null}], "asker": 2, "approved": false, "override": false, "paid": false}]','35259711aa2a09d5','','2031-03-03 15:00:00.000033','2031-03-04 15:00:00.000034','2031-03-04 15:00:00.000034','[]',0,0,'open',NULL,NULL);
INSERT INTO "questions" VALUES(2,'review',5,NULL,6,'[]','e3b0c44298fc1c14','no_shift','2031-03-03 15:00:00.000036','2031-03-03 17:00:00.000037','2031-03-10 15:00:00.000037','[]',0,1,'open',NULL,NULL);
INSERT INTO "questions" VALUES(3,'review',1,NULL,7,'[]','e3b0c44298fc1c14','not_understood','2031-03-03 15:00:00.000039','2031-03-03 17:00:00.000040','2031-03-10 15:00:00.000040','[]',0,1,'open',NULL,NULL);
CREATE TABLE sealed (
	id VARCHAR NOT NULL, 
	person_id INTEGER, 
	ciphertext BLOB NOT NULL, 
	expires_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "sealed" VALUES('fdc792d31a9e6f9b2d4feb6e7e547dd1',1,X'DEDB64D666B45DD05CC38C8756B3C07FDD0A41C9D5A0ACAA51C63FE38E97CD8C61C73A48C00E9EF7076A1AE2A0D75E54F2E11E64DEA040AA62401FF2E7F276BB0FD02DE8967AAE75AA024DB7ABB40CB0925C6E5DBD6F354CCE8B7B9CE1EA9A514E438DA34B156735187F3BFDDBAAA7B5371AADD0E235755720A7DCFC9270A33034B9E16467B0808719ABD9C8849431E916FEFA00CF75DCBE89DC1101F421F041C3D180279D8A12F785943B721A0C4445D9CD6E2F0984DF7360D542FF4D773159EE583AD0DE532125E063241A2410A50FDB03BC7E5D768F309E423F2808BE19AD7D30CE45D2E05167EDEEBA0E5A87407D9E62207DBE67DAC9261FF57A25721CE416340F0D68CF0AD98910B5C29D79A8F345C447A0724E2B38C33944CD9D49D71077C66B00AF963D711B1F49590F93B83D2BA5B960CF92C5324B32E8776ADD15DD120BB05D0E3D3E51CF1DB9CC4461CAA9825C90EEC2DBCDB16CF0C5CD1E0A38EE2D2AC878F526D54E87FAB37B9DA96E66AEF0A06C000ACE0B723794142784AC1FA94753FE6ED416453B1C406C751B3D509E0CA089C2502D76C72D865DAE35B9929C7AF651AF253EC999CBFA029A162E10DE741FD39BE6DB3391B6C9495DEEE0505685779E332F096CCCC34B56384EBEB7CB3E87E1EB98AA1606C06416F608C139922C6825972A9EFDE80BE36CCC897F89A641E53D3B36463853DE4C8F2B781F7BC81E3B663A3EB5F1583F3FA75435B7D3D75415194E2645CA404834216A2FC6C384A903DF13B55311E5422DBD558EEE14436DA19A8640E606955A60F83A5B3EEF612966060E52EA3D4EDD5D87A0E34773F3CF5C7ABD0B037B57C4A5D5355033E33CFBAF56FC1B6C388CAEE645EABA6415714D185998D5FEF1474E0DCF4A251332DFCB4B51FB3D99F43358F357AFCF2071F8B96A48293262E1273B92A6E9D28C7EB5CDF86B180AFAB7F6E2FFA6A33E5FD0A6B9A90DB63344D7E2F5979EF0C545C759E9F1512D5B1ED7AC2278F15093D4781599C65A8D758BC4E85C999E6F23B02957F9BFA2D79C21C93D0CEECB7769220AB9B1CA9AF5AE0C23568DA774D6254CD27B309C8A8DD28A40AD1A15B8D6AFB73CDAB512498F32962246DEB5DDEB075B775F361F9F6323AB4B08ED6016B255E8312D809DBA282A2603D7151B38C60FF0A02C0444EADADA140593A1D14B9E29E46C7123BD64283EE7F3A878ECD23E1B7C3ED6FF11D0245D6849B689480D539B9B0C058101A5F94405474499BE77268D72191F6CE56B2EF2B208E7B5AEEE6944BA629780946DA25348D9268556D9FD2C50D810251F21AA0678A2F84464E964E6F2F376723CE15F90F0E53BF2B64AAEE34971A09C6583450158B3BFDDF2FC24B57DC57E222E13889D49234689632D3EAF57CFF6A1EAD7B593572B677CFFA27E9B9714795352B7F3207B3C56FD54F7E62C535DD5EF76A74107C25A26CE5B75AEE01E67201B76A59EEB43A8CCE1236724909A64FA52833FC1AF1F6D70AC4C6A4138CB00CE11461766DADCDBE1C55C47FC099CCBC01E2F713CF33BD3342FAABBB06F519C62A96B357D65C283C70549D46A701DF43D214ED831C9FE6657C0C0EDB7E0C79E1B9EF3462911518DBDA014785E0E21732B9121E4EA026C0CEB275399A8A943448A7C47041FA5A4C3DA002BDF57EFCD10B873C9AA3001BF402C291ED378F057BA6158FBCA7BCC725F54EC3215EE237C8FAD7FEEADF5849ECBEC32C5A7AB656EFE8A82D0988D396F788ABF4451DD13B38645D74FB45E246D993661847CBC7D3740B2CA59689F5643BC543C80BDD1BE5CA3D9D330136185A66371CD8169BD24A8075E745A0157786EC5678FDB8EB4553413F0BE633E21AF7E1FA80C297D688C9E6BC8E68763F045847CAA26B72B359EB610825F3B799FD6D44FA1777371EE2EB3EEA82A220EAC57443945C818CC62D9E9ED06D64C94CFEBD3BC512C70A0DB34629089E92EE37A7FE121F1797A1CCF51F9FCA1C436D1B4DEE4D8024FD2A8984A0C7EFC3D4F99F0DAF028F8C8BE4A87F17D07CDB7392D6B73F942C564142CE955731A25102FFA2206BD526F3ADADC313DE08CC333C44D4027CA24B961F727D49A4DE974B72C8DD1F14ACDDF51BDC1A531D19C62BB02F2D4E0AB3D3E19E2722B2E58951F6810E531D085E5DAE9EF669D6A641417FF9D43A47D2877E398323DC084A399341F8867D02E0C9C1B2708F2A571935D768CD9F1A1F248804CDA785B8A9A7ABB84354E97FCEB982BF217D805053EC6BED68C1F7549F2FA48A1A80C80CCB072AE1BC9676BE25C16ACD6D5A12C3E7A2B530A2255DE2A9CBE90A43F9852FBCA77DCEF0F029B79FE1CDBA429C5D56C75C3B1B8D2F8BFB22C4DA513F624A702049E646BBDA5763C40FCEC793A86FFDBFAFAC257BDFE08F5FA5F0609A901172847E9B493E857E76A286DB5564A8A414D47E7438F985E4BB32B179A3EF242DBFC66E66CB96F08E22DD6714B1C26BA356B1BD333E3C57343FE36BB1B2DB016ADB3FDE57FE5F593C4A2CBDF5032EDF8998165F8072F8F2EF79D9D801152B03B75AEE4720C2E2B14B3440ED793ADEA86323C502BE2F40E96308C1B659FC09491740EE13EE2D5BBF12E313255B675465F626BBF65016FD163C29EB2B5CB92AB072388FB8384DC17C033814AA47D2F4A737F92E7347E4BD761495B22F43BE9FFD8401C06DA77BD267F0A5AA007E42005EBCCAC597FE913026482C6E54809FEA0794BCB9FC29CF709BE55ECA6925617DB4C544D2ED965B783BF46ACE596BF8B6FC49592A578B6C8DF59D83DE5CC3F91631FC40E23F62C3F247A1BD0D18689A8AE461683C2DD86D27DA929E3D97425AC84F0C306BE46D7F2FB3AFB1242A1B90B28ED105A7D30DDC49EB0868A393A0208EA47B4D1D629EE3B5195FC11B8DD17BBB4F7A1D14835770830678FF8923C7847DDA343','2031-03-10 15:00:00.000045');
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
CREATE INDEX ix_hubspot_links_troubled ON hubspot_links (troubled);
CREATE INDEX ix_hubspot_links_due ON hubspot_links (due);
CREATE INDEX ix_hubspot_links_record_id ON hubspot_links (record_id);
CREATE INDEX ix_hubspot_links_waiting_since ON hubspot_links (waiting_since);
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
WHERE a.outcome = 'taken' AND CASE WHEN a.got_later = 0 AND a.claim = 1 THEN (
    SELECT 1 FROM attempt_facts again
    WHERE again.shift_id = s.shift AND again.outcome = 'taken'
        AND again.person_id = a.person_id AND again.id > a.id AND again.claim = 1
    LIMIT 1) IS NULL END;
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
CREATE INDEX ix_payments_due_at ON payments (due_at);
CREATE INDEX ix_payments_state ON payments (state);
CREATE INDEX ix_payments_shift_id ON payments (shift_id);
CREATE INDEX ix_payment_events_charge ON payment_events (charge);
CREATE INDEX events_waiting ON payment_events (received_at) WHERE applied_at IS NULL;
COMMIT;
